"""Borders that divide a grid into regions."""

from collections.abc import Iterable
from typing import Any

from unpuzzle.boards.answers.lines import Lines
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.lattice import Cell, Spot, side_between
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sketch import ends_of_side
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.values import Answer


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


def borders_round(board: Board, regions: Iterable[Iterable[Cell]]) -> Answer:
    number = {cell: index for index, region in enumerate(regions) for cell in region}
    return Answer(("border", *a, *b) for a, b in board.neighbours if number[a] != number[b])


def regions_in(board: Board, answer: Answer) -> Partition:
    return Partition.of(board, lambda a, b: ("border", *a, *b) not in answer, "region")
