from unpuzzle import kit


@kit.genre(
    "Killer Sudoku: fill a Sudoku so that each cage adds up to its sum.",
    clues=[
        kit.DashedCages(),
        kit.CageSums(),
        kit.Numbers(least=1, is_optional=True),
        kit.BoxesBehindCages(),
    ],
    answer=kit.Digits(givens="numbers"),
    aliases=["killersudoku", "sumdoku"],
    recipe=kit.Lazy("unpuzzle.models.recipes.cages:killer"),
    example='{"rows": ["ABCC", "ABDE", "ADDE", "AFFE"], '
    '"sums": ["10 4 3 .", ". . 8 9", ". . . .", ". 6 . ."]}',
)
def killer(board: kit.Board, model: kit.Model, number: kit.Integers[kit.Cell]) -> None:
    """Write a number in every cell, from 1 up to the number of cells in a row. Each row, each
    column and each box holds every number once. The numbers in a cage are all different, and add up
    to the sum in its corner.
    """
    with model.rule("a row or a column holds each number once"):
        for line in board.lines:
            model.all_different(number[line], about=line)
    with model.rule("a box holds each number once"):
        for box in board.boxes:
            model.all_different(number[box], about=box)
    with model.rule("the numbers of a cage differ, and add up to its sum"):
        for cage, total in board.sums.items():
            model.all_different(number[cage], total=total, clue=cage)
