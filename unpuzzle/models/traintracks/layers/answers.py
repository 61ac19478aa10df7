"""What a player draws: the track across the sides of cells, and which cells hold some."""

from collections.abc import Iterable

from unpuzzle.boards.answers.lines import Lines
from unpuzzle.boards.answers.marks import Marks
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import FILLS, MARKS, STROKES, Canvas
from unpuzzle.boards.lattice import Cell, middle_of, place
from unpuzzle.boards.layers import Known, cell_of
from unpuzzle.boards.text.sketch import Sketch
from unpuzzle.drawing.scene import INK, PEN, Box
from unpuzzle.modelling.cnf import Name
from unpuzzle.models.traintracks.layers.clues import arms
from unpuzzle.models.traintracks.layers.shapes import pencilled, railway
from unpuzzle.models.traintracks.puzzle import GLYPHS, SIDES, beyond, edge_at, piece_of

_BALLAST = "#e4e9f2"


def across(cell: Cell, side: str) -> Name:
    first, second = edge_at(cell, side)
    return "joined", *first, *second


class Rails(Lines):
    """A cell with two joined sides, counting ends and given pieces, is painted as a piece."""

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        super().paint(board, {fact: False for fact in known if not known[fact]}, canvas)
        printed = {across(*end) for end in board.ends} | {across(*arm) for arm in arms(board)}
        joined, drawn = printed.union(filter(known.get, known)), {}
        ends = [end.cell for end in board.ends]
        reached = {cell_of(f[skip:]) for f in filter(known.get, known) for skip in (0, 2)}
        for cell in sorted(reached.union(ends)):
            sides = {side: fact for side in SIDES if (fact := across(cell, side)) in joined}
            is_drawn = any(map(known.get, sides.values())) or ends.count(cell) == 2
            if is_drawn and board.marks.get(cell) not in GLYPHS:
                drawn[cell] = piece_of(sides)
        if drawn:
            canvas.add(STROKES, *railway(drawn, INK), pencilled(drawn, PEN))

    def say(self, board: Board, fact: Name, value: bool) -> str:
        return f"{'the' if value else 'no'} track crosses {self.where(board, fact)}"

    def printed(self, board: Board) -> Iterable[Name]:
        whole = (cell for cell, mark in board.marks.items() if mark != "track")
        return [across(c, side) for c in whole for side in SIDES if beyond(c, side) in board]


class Laid(Marks):
    """Whether a cell holds track, of whatever shape."""

    def __init__(self) -> None:
        super().__init__("track")

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        """Rails that are drawn already say more."""
        bare = {f: v for f, v in known.items() if not (v and middle_of(cell_of(f)) in sketch.arms)}
        super().sketch(board, _not_given(board, bare), sketch)

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        for fact, is_true in _not_given(board, known).items():
            row, column = cell = cell_of(fact)
            if is_true:
                canvas.add(FILLS, Box((column, row), 1, 1, _BALLAST))
            else:
                canvas.add(MARKS, pencilled({cell: "empty"}, PEN))

    def say(self, board: Board, fact: Name, value: bool) -> str:
        return f"{place(cell_of(fact))} {'holds track' if value else 'is empty'}"

    def printed(self, board: Board) -> Iterable[Name]:
        return [(self.word, *cell) for cell in [*board.marks, *(end.cell for end in board.ends)]]


def _not_given(board: Board, known: Known) -> Known:
    return {fact: value for fact, value in known.items() if cell_of(fact) not in board.marks}
