"""Black cells, each with a number or none."""

from collections.abc import Container, Sequence
from typing import Any

from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.numbers import Numbers
from unpuzzle.boards.text.sketch import Form, Glyph
from unpuzzle.boards.text.spellings import SMALL_NUMBERS


class BlackCells(Numbers):
    """`board.black` is `{cell: number}`, with None for one that has no number, typed as #."""

    form = Form(uses_hash=True)

    def __init__(self) -> None:
        super().__init__(most=4, spelling=SMALL_NUMBERS, key="black")
        self.advice = f"# for a black cell, or {self.advice}"

    def parse(self, text: str) -> int | None:
        return None if text in ("#", "x", "X", "█", "▒") else super().parse(text)

    def token(self, clue: int | None) -> str:
        return "#" if clue is None else str(clue)

    def glyph(self, clue: int | None) -> Glyph:
        return Glyph("", "") if clue is None else super().glyph(clue)

    def is_black(self, clue: int | None) -> bool:
        return True

    def noun(self, clue: int | None) -> str:
        return "black cell" if clue is None else str(clue)

    def places(self, board: Board) -> Sequence[Any]:
        return list(board.layers[self.key])

    def without(self, board: Board, places: Container[Any]) -> Board:
        """A cell loses its number, and stays black."""
        clues = board.layers[self.key]
        return board.having(self.key, {at: None if at in places else clues[at] for at in clues})

    def options(self, board: Board) -> Sequence[int | None]:
        return [None, *super().options(board)]
