"""Up to four numbers in a cell, which are the lengths of the runs round it."""

from collections.abc import Iterable, Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas, point
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.clues.numbers import UNTOLD
from unpuzzle.boards.lattice import Cell, middle_of
from unpuzzle.boards.text.spellings import DIGITS, Body, Spelling, digits_of

Lengths = tuple[int | None, ...]

_RING = 8
#: For two, three and four numbers: the first code of a link, and the base of their digits.
_CODES = {2: (360, 6), 3: (396, 4), 4: (460, 2)}
#: For as many: their size, and where each stands from the middle of the cell.
_PLACES = {
    2: (0.44, [(-0.19, -0.17), (0.19, 0.17)]),
    3: (0.38, [(-0.23, -0.17), (0.23, -0.17), (0, 0.21)]),
    4: (0.34, [(0, -0.26), (-0.27, 0), (0.27, 0), (0, 0.26)]),
}


def _in_order(lengths: Iterable[int | None]) -> Lengths:
    return tuple(sorted(lengths, key=lambda length: _RING if length is None else length))


def _fits(lengths: Lengths) -> bool:
    if len(lengths) == 1:
        return (lengths[0] or 0) <= _RING
    return 0 not in lengths and 0 < sum((length or 1) + 1 for length in lengths) <= _RING


class _ListSpelling(Spelling):
    def values(self, first: str, body: Body) -> Sequence[Any]:
        if first == ".":
            return [(None,)]
        if (code := digits_of(first, 16)) < 10:
            return [(1, 1, 1, 1) if code == 9 else (code,)]
        code = 36 * code + body.number(36)
        for count, (start, base) in _CODES.items():
            digits = ((code - start) // base**place % base for place in range(count))
            lengths = _in_order(digit or None for digit in digits)
            if 0 <= code - start < base**count and _fits(lengths):
                return [lengths]
        raise InputError("the link has numbers that cannot fit round a cell; is it mistyped?")

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        if len(lengths := values[0]) == 1:
            return "." if lengths[0] is None else str(lengths[0]), 1
        if lengths == (1, 1, 1, 1):
            return "9", 1
        start, base = _CODES[len(lengths)]
        code = start + int("".join(str(length or 0) for length in lengths), base)
        return DIGITS[code // 36] + DIGITS[code % 36], 1


class NumberLists(CellClues):
    """`board.lists` is `{cell: numbers}`, with None for a ?. In text, 113 is 1, 1 and 3."""

    key = "lists"
    advice = "lengths that fit round a cell, written together, such as 5, 13 or 1?"
    spelling = _ListSpelling()

    def parse(self, text: str) -> Lengths:
        lengths = _in_order(None if digit == UNTOLD else int(digit) for digit in text)
        if not _fits(lengths):
            raise ValueError
        return lengths

    def token(self, clue: Lengths) -> str:
        return "".join(UNTOLD if length is None else str(length) for length in clue)

    def noun(self, clue: Lengths) -> str:
        return " ".join(self.token(clue))

    def options(self, board: Board) -> Sequence[Lengths]:
        several = "11 12 13 14 15 22 23 24 33 111 112 113 122 1111"
        return list(map(self.parse, [*"012345678", *several.split()]))

    def paint_clue(self, cell: Cell, clue: Lengths, canvas: Canvas) -> None:
        if len(clue) == 1:
            return super().paint_clue(cell, clue, canvas)
        (x, y), (size, places) = point(middle_of(cell)), _PLACES[len(clue)]
        for digit, (right, down) in zip(self.token(clue), places, strict=True):
            canvas.text((x + right, y + down), digit, size)
        return None
