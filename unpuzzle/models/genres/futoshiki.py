from unpuzzle import kit


@kit.genre(
    "Futoshiki: put each number once into every line, so that all the signs are true.",
    clues=[kit.Numbers(least=1), kit.Signs(), kit.Square()],
    answer=kit.Digits(givens="numbers"),
    aliases=["unequal", "hutosiki"],
    recipe=kit.Recipe(size=(6, 6)),
    example='{"rows": ["2.4.", "....", "....", "...."], "signs": ["<^..", "..^.", ".^v.", "...."]}',
)
def futoshiki(board: kit.Board, model: kit.Model, number: kit.Integers[kit.Cell]) -> None:
    """Write a number in every cell, from 1 up to the number of cells in a row. Each row and each
    column holds every number once. A sign between two cells points at the lesser number.
    """
    with model.rule("a row or a column holds each number once"):
        for line in board.lines:
            model.all_different(number[line], about=line)
    with model.rule("a sign points at the lesser number"):
        for (a, b), sign in board.signs.items():
            model.add(number[a] < number[b] if sign == "<" else number[a] > number[b], clue=(a, b))
