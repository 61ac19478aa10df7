"""A tree in a cell."""

from collections.abc import Sequence
from typing import Any

from unpuzzle.boards.canvas import MARKS, Canvas
from unpuzzle.boards.clues.symbols import Symbols
from unpuzzle.boards.lattice import Cell
from unpuzzle.boards.text.spellings import DIGITS, EMPTY, Body, Spelling, digits_of
from unpuzzle.drawing.scene import INK, Disc, Lines

TREE = "T"

_GREEN = "#3d7a47"


class _Spelling(Spelling):
    """A tree, and up to 17 empty cells after it."""

    SKIPS = DIGITS[18:]

    def values(self, first: str, body: Body) -> Sequence[Any]:
        return [TREE, *[EMPTY] * digits_of(first, 18)]

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        ahead = values[1:18]
        gap = ahead.index(TREE) if TREE in ahead else len(ahead)
        return DIGITS[gap], gap + 1


class Trees(Symbols):
    """`board.trees` has the cells with a tree as its keys. A tree is typed as T."""

    def __init__(self) -> None:
        super().__init__({TREE: "♣"}, "trees", _Spelling(), {TREE: "tree"})

    def paint_clue(self, cell: Cell, clue: str, canvas: Canvas) -> None:
        x, y = cell[1] + 0.5, cell[0] + 0.5
        crown = (x, y - 0.19), (x - 0.15, y + 0.01), (x + 0.15, y + 0.01)
        canvas.add(MARKS, Lines([[(x, y), (x, y + 0.34)]], INK, 0.09))
        canvas.add(MARKS, *(Disc(centre, 0.18, _GREEN) for centre in crown))
