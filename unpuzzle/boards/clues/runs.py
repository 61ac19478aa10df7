"""A list of numbers beside each row and above each column."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import RULING, Canvas
from unpuzzle.boards.clues.numbers import UNTOLD
from unpuzzle.boards.lattice import Cell, Spot, middle_of
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import BLANKS, Row, Sections, Token, whole_number
from unpuzzle.boards.text.sketch import Form, Sketch
from unpuzzle.boards.text.spellings import NUMBERS, Body
from unpuzzle.drawing.scene import INK

Lengths = tuple[int | None, ...]
#: ("row", index) or ("column", index).
LineName = tuple[str, int]

_SPACING = 0.72


class RunLengths(ClueLayer):
    """`board.runs` is `{("row", index): lengths}`, and the same for each column.

    A length that is not told is None. `board.line(name)` gives the cells.
    """

    key = "runs"
    form = Form(has_margins=True)

    @property
    def headings(self) -> Sequence[str]:
        return ("rows", "columns")

    def blank(self, board: Board) -> dict[LineName, Lengths]:
        return dict.fromkeys(_names(board), ())

    def read(self, sections: Sections, board: Board) -> dict[LineName, Lengths]:
        rows, columns = map(sections.lists, self.headings)
        if not (rows and columns):
            raise InputError(
                "it needs a line for each row under rows:, and the same under columns:"
            )
        sections.agree(len(rows), len(columns), "runs")
        lists = {"row": rows, "column": columns}
        return {(what, i): _lengths(row) for what in lists for i, row in enumerate(lists[what])}

    def write(self, board: Board) -> dict[str, Any]:
        return {
            f"{what}s": [
                _tokens(lengths) for name, lengths in board.runs.items() if name[0] == what
            ]
            for what in ("row", "column")
        }

    def _slots(self, board: Board) -> list[tuple[LineName, int]]:
        """A link has room for as many as could fit, the nearest to the grid first."""
        rooms = {"column": (board.height + 1) // 2, "row": (board.width + 1) // 2}
        names = sorted(_names(board))
        return [(name, slot) for name in names for slot in range(rooms[name[0]])]

    def from_link(self, body: Body, board: Board) -> dict[LineName, Lengths]:
        runs = self.blank(board)
        for (name, _), length in NUMBERS.read(body, self._slots(board)).items():
            runs[name] = (length,) * (length != 0) + runs[name]
        return runs

    def to_link(self, board: Board) -> str:
        slots = self._slots(board)
        told = {(name, i): n for name, runs in board.runs.items() for i, n in enumerate(runs[::-1])}
        if told.keys() - set(slots):
            raise UsageError("a link cannot hold more runs than fit in their line")
        return NUMBERS.write(slots, told)

    def _printed(self, board: Board) -> Iterator[tuple[Cell, str]]:
        for (what, index), lengths in board.runs.items():
            for out, token in enumerate(reversed(_tokens(lengths)), 1):
                yield (index, -out) if what == "row" else (-out, index), str(token)

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for cell, text in self._printed(board):
            sketch.write(cell, text)

    def scan(self, scan: Scan, board: Board) -> dict[LineName, Lengths]:
        tokens: dict[LineName, list[str]] = {name: [] for name in _names(board)}
        for r, c in sorted(scan.texts):
            if (name := ("row", r // 2) if c < 0 else ("column", c // 2)) in tokens and min(
                r, c
            ) < 0:
                tokens[name].append(scan.take((r, c)))
        return {name: _lengths(Row(None, texts)) for name, texts in tokens.items()}

    def paint(self, board: Board, canvas: Canvas) -> None:
        for (r, c), text in self._printed(board):
            at = [n + 0.5 if n >= 0 else _SPACING * n + 0.25 for n in (c, r)]
            canvas.text((at[0], at[1]), text, 0.52, room=0.62)
        bottom, right = 2 * board.height, 2 * board.width
        fives = [[(0, c), (bottom, c)] for c in range(10, right, 10)]
        canvas.lines(
            RULING, fives + [[(r, 0), (r, right)] for r in range(10, bottom, 10)], INK, 0.05
        )

    def describe(self, board: Board, clue: Any) -> str | None:
        if clue not in board.runs:
            return None
        return f"the {' '.join(map(str, _tokens(board.runs[clue])))} of {clue[0]} {clue[1] + 1}"

    def slips(self, board: Board, clue: Any) -> Iterator[tuple[str, Board]]:
        for meant in dict.fromkeys(_meant(board.runs[clue])) if clue in board.runs else ():
            change = f"change {self.describe(board, clue)} to {' '.join(map(str, _tokens(meant)))}"
            yield change, board.having(self.key, board.runs | {clue: meant})

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        if clue not in board.runs:
            return []
        return [middle_of((clue[1], -1) if clue[0] == "row" else (-1, clue[1]))]


def _meant(lengths: Lengths) -> Iterator[Lengths]:
    """A run that is off by one, two in the wrong order, and one too many or too few."""
    for place, length in enumerate(lengths):
        before, after = lengths[:place], lengths[place + 1 :]
        yield from ((*before, n, *after) for n in ((length - 1, length + 1) if length else ()) if n)
        if after and after[0] != length:
            yield *before, after[0], length, *after[1:]
        yield before + after
    yield from ((*lengths[:place], 1, *lengths[place:]) for place in range(len(lengths) + 1))


def _names(board: Board) -> list[LineName]:
    return [("row", r) for r in range(board.height)] + [("column", c) for c in range(board.width)]


def _lengths(row: Row) -> Lengths:
    tokens = (Token(text, row.line) for text in row.tokens if text not in BLANKS)
    numbers = (None if t.text == UNTOLD else whole_number(t, "the length of a run") for t in tokens)
    return tuple(number for number in numbers if number != 0)


def _tokens(lengths: Lengths) -> list[int | str]:
    return [UNTOLD if length is None else length for length in lengths] or [0]
