"""A number outside the grid, at an end of a row or a column."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import listed, plural
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.clues.numbers import UNTOLD
from unpuzzle.boards.lattice import Cell, Lattice, Spot, middle_of
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import BLANKS, NO_CLUE, Row, Sections, Token, whole_number
from unpuzzle.boards.text.sketch import Form, Sketch
from unpuzzle.boards.text.spellings import NUMBERS, Body

_WHERE = {
    "top": "above column",
    "bottom": "below column",
    "left": "to the left of row",
    "right": "to the right of row",
}
_OF_COLUMNS = "top", "bottom"


class End(NamedTuple):
    """An end of a line: the "top" or "bottom" of a column, or the "left" or "right" of a row."""

    side: str
    number: int

    def line(self, lattice: Lattice) -> Sequence[Cell]:
        """The cells, nearest first."""
        line = (lattice.columns if self.side in _OF_COLUMNS else lattice.rows)[self.number]
        return line if self.side in ("top", "left") else line[::-1]

    def cell(self, lattice: Lattice) -> Cell:
        """Where its clue is printed."""
        out = {"bottom": lattice.height, "right": lattice.width}.get(self.side, -1)
        return (out, self.number) if self.side in _OF_COLUMNS else (self.number, out)


class OutsideNumbers(ClueLayer):
    """`board.outside` is `{End: number}`. In text, each side is a line such as `top: 2 . 1`."""

    key = "outside"
    form = Form(has_margins=True)

    def __init__(self, sides: Sequence[str] = tuple(_WHERE), least: int = 0) -> None:
        self._sides, self._least = sides, least

    @property
    def headings(self) -> Sequence[str]:
        return self._sides

    def ends(self, lattice: Lattice) -> list[End]:
        """Every place that may have a clue."""
        return [
            End(side, number)
            for side in self._sides
            for number in range(lattice.width if side in _OF_COLUMNS else lattice.height)
        ]

    def read(self, sections: Sections, board: Board) -> dict[End, int]:
        rows = {side: row for side in self._sides if (row := sections.row(side))}
        if all(len(row.tokens) == 1 for row in rows.values()):  # Digits need nothing between them.
            rows = {side: Row(line, list(text) or [text]) for side, (line, (text,)) in rows.items()}
        down = {side: row for side, row in rows.items() if side not in _OF_COLUMNS}
        across = {side: row for side, row in rows.items() if side in _OF_COLUMNS}
        sections.agree(self._length(down), self._length(across), "numbers outside")
        return self._parsed(
            (End(side, number), Token(text, row.line))
            for side, row in rows.items()
            for number, text in enumerate(row.tokens)
        )

    def _length(self, rows: Mapping[str, Row]) -> int:
        if not rows:
            headings = listed(f"{side}:" for side in self._sides)
            raise InputError(f"give the numbers outside after {headings}, with {NO_CLUE} for none")
        (first, (_, tokens)), *others = rows.items()
        for side, row in others:
            if len(row.tokens) != len(tokens):
                cause = f"{side} has {plural(len(row.tokens), 'place')}, and {first} {len(tokens)}"
                raise InputError(f"{cause}; write {NO_CLUE} for no clue", row.line)
        return len(tokens)

    def _parsed(self, tokens: Iterable[tuple[End, Token]]) -> dict[End, int]:
        told = ((end, token) for end, token in tokens if token.text not in {*BLANKS, UNTOLD})
        return self._clues({end: whole_number(token) for end, token in told})

    def _clues(self, numbers: Mapping[End, int | None]) -> dict[End, int]:
        """Where 0 cannot be a clue, it stands for none."""
        return {end: n for end, n in numbers.items() if n is not None and (n or not self._least)}

    def write(self, board: Board) -> dict[str, Any]:
        sides: dict[str, list[int | str]] = {side: [] for side in self._sides}
        for end in self.ends(board):
            sides[end.side].append(board.outside.get(end, NO_CLUE))
        return sides

    def from_link(self, body: Body, board: Board) -> dict[End, int]:
        return self._clues(NUMBERS.read(body, self.ends(board)))

    def to_link(self, board: Board) -> str:
        return NUMBERS.write(self.ends(board), board.outside)

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for end, number in board.outside.items():
            sketch.write(end.cell(board), str(number))

    def scan(self, scan: Scan, board: Board) -> dict[End, int]:
        texts = ((end, scan.take(middle_of(end.cell(board)))) for end in self.ends(board))
        return self._parsed((end, Token(text, None)) for end, text in texts)

    def paint(self, board: Board, canvas: Canvas) -> None:
        for end in self.ends(board):
            r, c = end.cell(board)
            canvas.reach(at := (c + 0.5, r + 0.5), 0.29)
            if end in board.outside:
                canvas.text(at, str(board.outside[end]), 0.55)

    def places(self, board: Board) -> Sequence[End]:
        return self.ends(board)

    def options(self, board: Board) -> Sequence[int]:
        return range(self._least, max(board.height, board.width) + 1)

    def describe(self, board: Board, clue: Any) -> str | None:
        if clue not in board.outside:
            return None
        return f"the {board.outside[clue]} {_WHERE[clue[0]]} {clue[1] + 1}"

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        return [middle_of(End(*clue).cell(board))] if clue in board.outside else []
