"""A sign between two cells that says which holds the lesser number."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import MARKS, Canvas, point
from unpuzzle.boards.lattice import DOWN, RIGHT, Pair, Spot, place, side_between, step
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import BLANKS, NO_CLUE, Sections
from unpuzzle.boards.text.sketch import Form, Glyph, Sketch
from unpuzzle.drawing.scene import INK, PAPER, Lines

_TOKEN = re.compile(r"[<>][v^]?|[v^][<>]?")
_ADVICE = f"use < or > for the one to a cell's right, ^ or v for the one below, or {NO_CLUE}"
#: By the way to the next cell: the sign if the first is the lesser, and if it is the greater.
_SIGNS = {RIGHT: (Glyph("<", "<"), Glyph(">", ">")), DOWN: (Glyph("∧", "^"), Glyph("∨", "v"))}


class Signs(ClueLayer):
    """`board.signs` is `{(cell, the next to its right or below): "<" or ">"}`.

    In text a cell's token has the sign to its right, < or >, and the one below it, ^ or v.
    """

    key = "signs"
    is_a_grid = True
    form = Form(has_sides=True)

    def read(self, sections: Sections, board: Board) -> dict[Pair, str]:
        signs, tokens = {}, sections.grid(self.key)
        for cell, (text, line) in tokens.items():
            if text not in BLANKS and not _TOKEN.fullmatch(text.lower()):
                raise InputError(f"{quoted(text)} is not a sign; {_ADVICE}", line)
            for way, glyphs in _SIGNS.items():
                for sign, glyph in zip("<>", glyphs, strict=True):
                    if glyph.plain in text.lower():
                        if step(cell, way) not in tokens:
                            cause = f"the {glyph.plain} at {place(cell)} has no cell after it"
                            raise InputError(f"{cause}; {_ADVICE}", line)
                        signs[cell, step(cell, way)] = sign
        return signs

    def write(self, board: Board) -> dict[str, Any]:
        tokens = dict.fromkeys(board.cells, "")
        for pair, sign in sorted(board.signs.items()):
            tokens[pair[0]] += _glyph(pair, sign).plain
        return {self.key: [[tokens[cell] or NO_CLUE for cell in row] for row in board.rows]}

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for pair, sign in board.signs.items():
            sketch.put(side_between(*pair), _glyph(pair, sign))

    def scan(self, scan: Scan, board: Board) -> dict[Pair, str]:
        return {
            pair: sign
            for pair in board.neighbours
            for sign in "<>"
            if scan.takes(side_between(*pair), *_glyph(pair, sign))
        }

    def paint(self, board: Board, canvas: Canvas) -> None:
        for pair, sign in board.signs.items():
            lesser, greater = pair if sign == "<" else pair[::-1]
            x, y = point(spot := side_between(*pair))
            dy, dx = (0.09 * (b - a) for a, b in zip(lesser, greater, strict=True))
            first, last = ((x + dx + wing * dy, y + dy + wing * dx) for wing in (1.4, -1.4))
            canvas.circle(spot, 0.22, PAPER, PAPER)
            canvas.add(MARKS, Lines([[first, (x - dx, y - dy), last]], INK, 0.055))

    def places(self, board: Board) -> Sequence[Pair]:
        return board.neighbours

    def options(self, board: Board) -> Sequence[str]:
        return "<>"

    def noun(self, clue: str) -> str:
        return "its opposite"

    def describe(self, board: Board, clue: Any) -> str | None:
        if clue not in board.signs:
            return None
        return f"the sign between {place(clue[0])} and {place(clue[1])}"

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        return [side_between(*clue)] if clue in board.signs else []


def _glyph(pair: Pair, sign: str) -> Glyph:
    return _SIGNS[RIGHT if pair[0][0] == pair[1][0] else DOWN][sign == ">"]
