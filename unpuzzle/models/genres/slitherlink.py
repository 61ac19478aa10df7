from unpuzzle import kit


@kit.genre(
    "Slitherlink: draw one loop, with as many sides round a cell as it says.",
    clues=kit.Numbers(most=4, spelling=kit.SMALL_NUMBERS),
    answer=kit.Fences(),
    link=["slither", "slitherlink"],
    recipe=kit.Recipe(symmetric=True),
    example="332./2.../..3./.2.2",
)
def slitherlink(board: kit.Board, model: kit.Model, fence: kit.Edges[kit.Cell]) -> None:
    """Join neighbouring dots to make one loop, which never crosses or touches itself. A number
    tells how many sides of its cell are part of the loop.
    """
    with model.rule("one loop runs along the grid's lines"):
        model.one_loop(fence)
    with model.rule("a number counts the sides of its cell on the loop"):
        for cell, number in board.numbers.items():
            if number is not None:
                model.add(sum(fence[board.sides_of(cell)]) == number, clue=cell)
