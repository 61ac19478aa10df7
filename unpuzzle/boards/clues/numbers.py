"""A number in a cell."""

from collections.abc import Sequence
from string import digits
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.lattice import place
from unpuzzle.boards.text.spellings import NUMBERS, Body, Spelling

UNTOLD = "?"


def mistyped(number: int) -> list[int]:
    """The positive numbers of which this may be a slip, the nearest first."""
    text = str(number)
    changed = (text[:i] + digit + text[i + 1 :] for i in range(len(text)) for digit in digits)
    others = {*map(int, changed), int(text[::-1]), number - 1, number + 1} - {number}
    return sorted((n for n in others if n > 0), key=lambda other: (abs(other - number), other))


class Numbers(CellClues):
    """`board.numbers` is `{cell: number}`, with None for a ?, whose number is not told.

    If it `is_optional`, a text or a link leaves it out where there are none.
    """

    def __init__(
        self,
        least: int = 0,
        most: int = 9999,
        spelling: Spelling = NUMBERS,
        key: str = "numbers",
        is_optional: bool = False,
    ) -> None:
        self._is_optional = is_optional
        self.key, self.spelling, self._range = key, spelling, range(least, most + 1)
        self.advice = f"a number from {least}" + f" to {most}" * (most < 9999)

    def parse(self, text: str) -> int | None:
        if text == UNTOLD:
            return None
        if not (text.isascii() and text.isdigit() and int(text[:9]) in self._range):
            raise ValueError
        return int(text)

    def is_blank(self, text: str) -> bool:
        return super().is_blank(text) or text == "0"  # It is tried as a clue first.

    def token(self, clue: int | None) -> str:
        return UNTOLD if clue is None else str(clue)

    def options(self, board: Board) -> Sequence[Any]:
        return self._range[: max(board.height, board.width) + 5]

    def _is_left_out(self, board: Board) -> bool:
        return self._is_optional and not board.layers[self.key]

    def write(self, board: Board) -> dict[str, Any]:
        return {} if self._is_left_out(board) else super().write(board)

    def to_link(self, board: Board) -> str:
        return "" if self._is_left_out(board) else super().to_link(board)

    def from_link(self, body: Body, board: Board) -> Any:
        if self._is_optional and not body.rest:
            return {}
        for cell, number in (numbers := super().from_link(body, board)).items():
            if number is not None and number not in self._range:
                raise InputError(f"the link has {number} at {place(cell)}, and needs {self.advice}")
        return numbers
