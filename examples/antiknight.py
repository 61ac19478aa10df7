from unpuzzle import kit


@kit.variant("sudoku", "Anti-Knight Sudoku: a knight's move never joins two equal numbers.")
def antiknight(board: kit.Board, model: kit.Model, number: kit.Integers[kit.Cell]) -> None:
    """Two cells that are a knight's move apart hold different numbers."""
    with model.rule("cells a knight's move apart differ"):
        for row, column in board.cells:
            for down, right in (1, -2), (1, 2), (2, -1), (2, 1):
                if (other := (row + down, column + right)) in board:
                    pair = (row, column), other
                    model.all_different(number[pair], about=pair)
