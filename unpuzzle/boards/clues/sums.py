"""Black cells, with the sums of the runs below them and to their right."""

import re
from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import WALLS, Canvas
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.clues.numbers import mistyped
from unpuzzle.boards.lattice import DOWN, RIGHT, Cell, Spot, middle_of, place, step
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import Sections
from unpuzzle.boards.text.sketch import Form, Glyph
from unpuzzle.boards.text.spellings import DIGITS, Body, Spelling, digits_of, too_large
from unpuzzle.drawing.scene import PAPER

_TOKEN = re.compile(r"(\d{0,2})\\(\d{0,2})|[#xX*█▒]")
_SUM_DIGITS = DIGITS[:20] + ascii_uppercase


class Totals(NamedTuple):
    down: int | None = None
    across: int | None = None

    @property
    def ways(self) -> dict[Cell, int | None]:
        return {DOWN: self.down, RIGHT: self.across}


def _total(character: str) -> int | None:
    if character == "-":
        return None
    return (_SUM_DIGITS.find(character) + 1 or digits_of(character, 1)) - 1 or None


def _character(total: int | None) -> str:
    if total is not None and total >= len(_SUM_DIGITS):
        raise too_large(total)
    return "-" if total is None else _SUM_DIGITS[total]


class _Spelling(Spelling):
    SKIPS = DIGITS[20:]

    def values(self, first: str, body: Body) -> Sequence[Any]:
        return [Totals() if first == "." else Totals(_total(first), _total(body.take()))]

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        return "".join(map(_character, values[0])) if any(values[0]) else ".", 1


class Sums(CellClues):
    r"""`board.sums` is `{black cell: Totals}`, each written as `down\across`.

    The top row and the left column are all black, and are row -1 and column -1. A constraint's
    clue is `(black cell, direction)`.
    """

    key = "sums"
    advice = r"# for a black cell, or its sums as down\across"
    form = Form(outset=1, uses_hash=True, longest=5)
    spelling = _Spelling()

    def blank(self, board: Board) -> dict[Cell, Totals]:
        return {cell: Totals() for row in self._area(board) for cell in row if -1 in cell}

    def parse(self, text: str) -> Totals:
        if not (match := _TOKEN.fullmatch(text)):
            raise ValueError
        return Totals(*(int(total or 0) or None for total in match.groups()))

    def is_blank(self, text: str) -> bool:
        return super().is_blank(text) or text == "0"

    def token(self, clue: Totals) -> str:
        return f"{clue.down or ''}\\{clue.across or ''}" if any(clue) else "#"

    def glyph(self, clue: Totals) -> Glyph:
        return super().glyph(clue) if any(clue) else Glyph("", "")

    def is_black(self, clue: Totals) -> bool:
        return True

    def read(self, sections: Sections, board: Board) -> Any:
        sums = super().read(sections, board)
        return self._checked(sums, *sections.size) if sections.size else sums

    def scan(self, scan: Scan, board: Board) -> Any:
        return self._checked(super().scan(scan, board), board.height, board.width)

    def _checked(self, sums: dict[Cell, Totals], height: int, width: int) -> dict[Cell, Totals]:
        if sum(-1 in cell for cell in sums) <= height + width:
            raise InputError(
                "the top row and the left column hold sums, so all their cells are black"
            )
        return sums

    def _heads(self, board: Board, sums: dict[Cell, Totals]) -> list[tuple[Cell, Cell]]:
        """The black cells outside that have a white one next to them."""
        above = [((-1, c), DOWN) for c in range(board.width)]
        beside = [((r, -1), RIGHT) for r in range(board.height)]
        return [head for head in above + beside if step(*head) not in sums]

    def from_link(self, body: Body, board: Board) -> Any:
        sums = self.blank(board) | super().from_link(body, board)
        for cell, way in self._heads(board, sums):
            total = _total(body.take())
            sums[cell] = Totals(down=total) if way == DOWN else Totals(across=total)
        return sums

    def to_link(self, board: Board) -> str:
        totals = (board.sums[cell].ways[way] for cell, way in self._heads(board, board.sums))
        return super().to_link(board) + "".join(map(_character, totals))

    def paint_clue(self, cell: Cell, clue: Totals, canvas: Canvas) -> None:
        r, c = cell
        if any(clue):
            canvas.lines(WALLS, [[(2 * r, 2 * c), (2 * r + 2, 2 * c + 2)]], PAPER, 0.03)
        for total, at in (clue.down, (c + 0.3, r + 0.74)), (clue.across, (c + 0.7, r + 0.27)):
            if total:
                canvas.text(at, str(total), 0.35, PAPER)

    def describe(self, board: Board, clue: Any) -> str | None:
        if not self.spots(board, clue):
            return None
        cell, way = clue
        total, word = board.sums[cell].ways[way], "down" if way == DOWN else "across"
        return f"the {total or 'run'} {word} from {place(step(cell, way))}"

    def slips(self, board: Board, clue: Any) -> Iterator[tuple[str, Board]]:
        if not self.spots(board, clue):
            return
        cell, way = clue
        totals, named = board.sums[cell], self.describe(board, clue)
        for meant in mistyped(totals.ways[way]) if totals.ways[way] else ():
            mended = totals._replace(down=meant) if way == DOWN else totals._replace(across=meant)
            yield f"change {named} to {meant}", board.having(self.key, board.sums | {cell: mended})

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        is_own = (
            isinstance(clue, tuple) and clue[1:] in ((DOWN,), (RIGHT,)) and clue[0] in board.sums
        )
        return [middle_of(clue[0])] if is_own else []
