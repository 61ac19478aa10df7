"""Numbers that each stand in two cells."""

from collections.abc import Iterator, Mapping
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.numbers import Numbers
from unpuzzle.boards.lattice import Cell, place
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import Sections
from unpuzzle.boards.text.spellings import Body


def pairs_in(numbers: Mapping[Cell, int | None]) -> list[list[Cell]]:
    """The two cells of each number."""
    holding: dict[int, list[Cell]] = {}
    for cell, number in numbers.items():
        if number is None:
            raise InputError(f"the ? at {place(cell)} has no partner; give its number")
        holding.setdefault(number, []).append(cell)
    for number, cells in holding.items():
        if len(cells) != 2:
            cause = f"the {number} at {place(cells[-1])} stands in {plural(len(cells), 'cell')}"
            raise InputError(f"{cause}, and each number must stand in two")
    return list(holding.values())


class PairedNumbers(Numbers):
    """As `Numbers`, but a puzzle in which one has no partner, or several, is refused."""

    def __init__(self) -> None:
        super().__init__(least=1)

    def read(self, sections: Sections, board: Board) -> Any:
        return _paired(super().read(sections, board))

    def from_link(self, body: Body, board: Board) -> Any:
        return _paired(super().from_link(body, board))

    def scan(self, scan: Scan, board: Board) -> Any:
        return _paired(super().scan(scan, board))

    def slips(self, board: Board, clue: Any) -> Iterator[tuple[str, Board]]:
        """A number keeps its partner, so it can only move, or change places with another."""
        if clue not in (numbers := board.layers[self.key]):
            return
        named, rest = self.describe(board, clue), {c: n for c, n in numbers.items() if c != clue}
        for cell in (cell for cell in board.around(clue) if cell not in rest):
            moved = rest | {cell: numbers[clue]}
            yield f"move {named} to {place(cell)}", board.having(self.key, moved)
        for cell in (cell for cell in rest if rest[cell] != numbers[clue]):
            swapped = rest | {cell: numbers[clue], clue: numbers[cell]}
            yield f"swap {named} and {self.describe(board, cell)}", board.having(self.key, swapped)


def _paired(numbers: Mapping[Cell, Any]) -> Mapping[Cell, Any]:
    pairs_in(numbers)
    return numbers
