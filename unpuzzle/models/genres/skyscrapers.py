from unpuzzle import kit


@kit.genre(
    "Skyscrapers: put each height once into every line, with as many in view as the clues say.",
    clues=[kit.OutsideNumbers(least=1), kit.Numbers(least=1, is_optional=True), kit.Square()],
    answer=kit.Digits(givens="numbers"),
    aliases=["towers", "skyscraper", "building"],
    link=["skyscrapers", "building"],
    recipe=kit.Recipe(size=(6, 6), optional=["numbers", "outside"]),
    example="https://puzz.link/p?skyscrapers/4/4/2i1g3j132g2",
)
def skyscrapers(board: kit.Board, model: kit.Model, height: kit.Integers[kit.Cell]) -> None:
    """Write the height of a tower in every cell, from 1 up to the number of cells in a row. Each
    row and each column holds every height once. A number outside tells how many towers are seen
    from there along its line, where a tower hides all lower ones behind it.
    """
    with model.rule("a row or a column holds each number once"):
        for line in board.lines:
            model.all_different(height[line], about=line)
    with model.rule("a number outside counts the towers that are seen from there"):
        for end, count in board.outside.items():
            model.visible(height[end.line(board)], count, clue=end)
