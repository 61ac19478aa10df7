from unpuzzle import kit


def white_cells(board: kit.Board) -> list[kit.Cell]:
    return [cell for cell in board.cells if cell not in board.sums]


@kit.genre(
    "Kakuro: fill each run with different digits that add up to its sum.",
    clues=kit.Sums(),
    answer=kit.Digits(9, white_cells),
    link=["kakuro"],
    recipe=kit.Lazy("unpuzzle.models.recipes.kakuro:recipe"),
    example="https://puzz.link/p?kakuro/3/3/lg-m-9lagcB",
)
def kakuro(board: kit.Board, model: kit.Model, digit: kit.Integers[kit.Cell]) -> None:
    """Write a digit from 1 to 9 in every white cell. The digits of each run of white cells, across
    or down, are all different, and add up to the number at its left or above it.
    """
    with model.rule("the digits of a run differ, and add up to its sum"):
        for cell, totals in board.sums.items():
            for way, total in totals.ways.items():
                run = board.ray(cell, way, until=board.sums)
                if run or total:
                    model.all_different(digit[run], total=total, clue=(cell, way))
