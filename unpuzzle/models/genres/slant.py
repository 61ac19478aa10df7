from unpuzzle import kit


@kit.genre(
    "Slant: draw a diagonal in every cell, to meet the numbers and close no loop.",
    clues=kit.CornerNumbers(),
    answer=kit.Slashes(),
    aliases=["gokigen", "gokigennaname"],
    link=["gokigen"],
    example="https://puzz.link/p?gokigen/4/4/g676ccg5bg071b",
)
def slant(board: kit.Board, model: kit.Model, slash: kit.Edges[kit.Cell]) -> None:
    """Draw one of the two diagonals in every cell. A number tells how many of them meet at its
    corner. The diagonals never close a loop.
    """
    with model.rule("a number counts the slashes that meet at it"):
        for corner, number in board.numbers.items():
            if number is not None:
                model.count(slash.at[corner].values(), number, clue=corner)
    with model.rule("the slashes close no loop"):
        for square in board.squares:  # The smallest loop goes round the middle of four cells.
            model.clause(*slash.at[square[-1]].values(), about=square)
        model.no_cycle(slash)
