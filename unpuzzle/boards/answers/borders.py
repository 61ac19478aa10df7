"""Borders that divide a grid into regions."""

from typing import Any

from unpuzzle.boards.answers.lines import Lines
from unpuzzle.boards.board import Board
from unpuzzle.boards.lattice import Cell, Spot, side_between
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sketch import ends_of_side
from unpuzzle.modelling.cnf import Name


class Borders(Lines):
    """A Boolean for each two neighbouring cells: whether a border parts them."""

    def __init__(self, word: str = "border") -> None:
        super().__init__(word)

    def ends(self, fact: Any) -> list[Spot]:
        return list(ends_of_side(side_between(fact[1:3], fact[3:5])))

    def _is_drawn(self, scan: Scan, a: Cell, b: Cell) -> bool:
        return scan.has_stroke(side_between(a, b))

    def say(self, board: Board, fact: Name, value: bool) -> str:
        return f"{'a' if value else 'no'} border runs along {self.where(board, fact)}"
