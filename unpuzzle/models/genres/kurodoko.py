from unpuzzle import kit


@kit.genre(
    "Kurodoko: shade cells so that each number sees that many white ones.",
    clues=kit.Numbers(least=1),
    answer=kit.Shading(white="numbers"),
    aliases=["kuromasu", "range"],
    link=["kurodoko"],
    recipe=kit.Lazy("unpuzzle.models.recipes.sight:kurodoko"),
    example="...../...45/...../3..3.",
)
def kurodoko(board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell]) -> None:
    """Shade some cells that have no number. A number tells how many white cells it sees along its
    row and its column, itself included, as far as a shaded cell or the border. Shaded cells do not
    share a side, and the white cells hang together.
    """
    white = ~shaded
    with model.rule("a cell with a number is white"):
        for cell in board.numbers:
            model.add(white[cell], clue=cell)
    with model.rule("a number counts the white cells that it sees, and itself"):
        for cell, number in board.numbers.items():
            if number is not None:
                model.in_sight([white[ray] for ray in board.rays(cell)], number - 1, clue=cell)
    with model.rule("shaded cells do not share a side"):
        model.never_all(shaded, board.neighbours)
    with model.rule("the white cells hang together"):
        model.connected(board.graph, white)
