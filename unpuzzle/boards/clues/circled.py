"""A number in a circle."""

from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.clues.numbers import Numbers
from unpuzzle.boards.lattice import Cell, middle_of


class CircledNumbers(Numbers):
    """As `Numbers`. A ? is printed as an empty circle."""

    def paint_clue(self, cell: Cell, clue: int | None, canvas: Canvas) -> None:
        canvas.circle(middle_of(cell), 0.45)
        if clue is not None:
            canvas.label(cell, str(clue), size=0.54 if clue < 10 else 0.44)


class Islands(CircledNumbers):
    """`board.islands` is `{cell: number}`. They are what `Bridges` join."""

    def __init__(self) -> None:
        super().__init__(least=1, most=16, key="islands")
