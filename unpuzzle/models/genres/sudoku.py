from unpuzzle import kit


@kit.genre(
    "Sudoku: put each number once into every row, column and box.",
    clues=[kit.Numbers(least=1), kit.Boxes(), kit.Diagonals()],
    answer=kit.Digits(givens="numbers"),
    link=["sudoku"],
    recipe=kit.Recipe(size=(9, 9), symmetric=True),
    example="1.../..3./.4../...2",
)
def sudoku(board: kit.Board, model: kit.Model, number: kit.Integers[kit.Cell]) -> None:
    """Write a number in every cell, from 1 up to the number of cells in a row. Each row, each
    column and each box holds every number once. If the diagonals are drawn, so does each of them.
    """
    with model.rule("a row or a column holds each number once"):
        for line in board.lines:
            model.all_different(number[line], about=line)
    with model.rule("a box holds each number once"):
        for box in board.boxes:
            model.all_different(number[box], about=box)
    with model.rule("a diagonal holds each number once"):
        for diagonal in board.long_diagonals if board.diagonals else ():
            model.all_different(number[diagonal], about=diagonal)
