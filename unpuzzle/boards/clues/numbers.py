"""A number in a cell."""

from collections.abc import Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.lattice import place
from unpuzzle.boards.text.spellings import NUMBERS, Body, Spelling

UNTOLD = "?"


class Numbers(CellClues):
    """`board.numbers` is `{cell: number}`, with None for a ?, whose number is not told."""

    def __init__(
        self, least: int = 0, most: int = 9999, spelling: Spelling = NUMBERS, key: str = "numbers"
    ) -> None:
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

    def options(self, board: Board) -> Sequence[int]:
        return self._range[: max(board.height, board.width) + 5]

    def from_link(self, body: Body, board: Board) -> Any:
        for cell, number in (numbers := super().from_link(body, board)).items():
            if number is not None and number not in self._range:
                raise InputError(f"the link has {number} at {place(cell)}, and needs {self.advice}")
        return numbers
