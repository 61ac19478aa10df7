"""How a finger changes each clue layer. A draft holds a layer as a token for each spot.

| Gesture | For |
|---|---|
| "type": choose a place, and type | Numbers, and any layer whose text is a grid of tokens |
| "cycle": tap a place to go through its few tokens | Symbols, signs and dots |
| "wall": drag along the sides | Rooms and walls |
| "field": a box beside the board | Settings |

A layer's own `read` and `write` give the tokens their meaning.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.clues.corners import CornerNumbers
from unpuzzle.boards.clues.dots import Dots, dots_at
from unpuzzle.boards.clues.labels import CageLabels
from unpuzzle.boards.clues.outside import OutsideNumbers
from unpuzzle.boards.clues.rooms import Partition, RoomNumbers, Rooms
from unpuzzle.boards.clues.runs import RunLengths
from unpuzzle.boards.clues.settings import Setting
from unpuzzle.boards.clues.signs import Signs
from unpuzzle.boards.clues.symbols import Symbols
from unpuzzle.boards.clues.walls import Walls
from unpuzzle.boards.lattice import Lattice, Pair, Spot, corner_spot, middle_of, side_between
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.play.tracing import Json
from unpuzzle.boards.text.sections import BLANKS, NO_CLUE, Sections

Tokens = Mapping[Spot, str]

_DIGITS = "1234567890"
_SIGNS = "?#\\+-x/^v<>"


class Editor:
    """For a layer whose text is one grid, with a token for each cell."""

    def __init__(self, layer: Any, board: Board) -> None:
        """`board` has the layers before this one."""
        self.layer, self.board = layer, board

    def to_json(self) -> Json:
        return {"gesture": "type", "places": self._places(), "keys": self._keys()}

    def blank(self) -> Any:
        return self.layer.blank(self.board)

    def tokens(self) -> Tokens:
        rows: Any = next(iter(self.layer.write(self.board).values()), [])
        texts = zip(self._places(), (str(text) for row in rows for text in row), strict=False)
        return {spot: text for spot, text in texts if text not in BLANKS}

    def clues(self, tokens: Tokens) -> Any:
        """What the layer holds. It raises `InputError` if these tokens make no sense."""
        rows = [[tokens.get(spot, NO_CLUE) for spot in row] for row in self._rows()]
        return self._read({self.layer.headings[0]: rows})

    def _rows(self) -> list[list[Spot]]:
        first, board = self.layer.form.first, self.board
        across = range(first, board.width)
        return [[middle_of((r, c)) for c in across] for r in range(first, board.height)]

    def _places(self) -> list[Spot]:
        return [spot for row in self._rows() for spot in row]

    def _keys(self) -> str:
        """The digits, and whichever signs its tokens can end in."""
        return _DIGITS + "".join(
            sign for sign in _SIGNS if self._is_token(sign) or self._is_token(f"1{sign}")
        )

    def _is_token(self, text: str) -> bool:
        with suppress(ValueError):
            layer = self.layer
            return isinstance(layer, CellClues) and layer.token(layer.parse(text)) == text
        return False

    def _read(self, data: Json) -> Any:
        sections = Sections.of_json(data, self.layer.headings)
        sections.agree(self.board.height, self.board.width, "clues")
        return self.layer.read(sections, self.board)


class _Symbols(Editor):
    def to_json(self) -> Json:
        tokens = self.layer.options(self.board)
        names = list(map(self.layer.noun, tokens))
        return {"gesture": "cycle", "places": self._places(), "tokens": tokens, "names": names}

    def tokens(self) -> Tokens:
        return {middle_of(cell): clue for cell, clue in self.layer.in_cells(self.board).items()}


class _ByRoom(Editor):
    def to_json(self) -> Json:
        """The places of a group share one clue."""
        rooms = self.board.cages if isinstance(self.layer, CageLabels) else self.board.rooms
        return super().to_json() | {"groups": [list(map(middle_of, room)) for room in rooms]}


class _Corners(Editor):
    def _rows(self) -> list[list[Spot]]:
        rows = Lattice(self.board.height + 1, self.board.width + 1).rows
        return [list(map(corner_spot, row)) for row in rows]


class _Outside(Editor):
    def to_json(self) -> Json:
        """With a `most`, the cursor moves on once no further digit would fit."""
        numbers = [n for n in self.layer.options(self.board) if isinstance(n, int)]
        return super().to_json() | ({"most": max(numbers)} if numbers else {})

    def _places(self) -> list[Spot]:
        return [middle_of(end.cell(self.board)) for end in self.layer.ends(self.board)]

    def tokens(self) -> Tokens:
        clues = self.board.layers[self.layer.key]
        return {middle_of(end.cell(self.board)): str(number) for end, number in clues.items()}

    def clues(self, tokens: Tokens) -> Any:
        sides: dict[str, list[str]] = {}
        for end, spot in zip(self.layer.ends(self.board), self._places(), strict=True):
            sides.setdefault(end.side, []).append(tokens.get(spot, NO_CLUE))
        return self._read(sides)


class _Runs(Editor):
    def _rows(self) -> list[list[Spot]]:
        rows = [middle_of((r, -1)) for r in range(self.board.height)]
        return [rows, [middle_of((-1, c)) for c in range(self.board.width)]]

    def _keys(self) -> str:
        return f"{_DIGITS} ?"

    def tokens(self) -> Tokens:
        lists = (runs for side in self.layer.write(self.board).values() for runs in side)
        texts = zip(self._places(), (" ".join(map(str, runs)) for runs in lists), strict=True)
        return {spot: text for spot, text in texts if text != "0"}

    def clues(self, tokens: Tokens) -> Any:
        lists = ([tokens.get(spot, "0") for spot in side] for side in self._rows())
        return self._read(dict(zip(self.layer.headings, lists, strict=True)))


class _OnSides(Editor):
    def _pairs(self) -> dict[Spot, Pair]:
        return {side_between(*pair): pair for pair in self.board.neighbours}

    def _by_pair(self, tokens: Tokens) -> dict[Pair, str]:
        return {pair: tokens[spot] for spot, pair in self._pairs().items() if spot in tokens}


class _Signs(_OnSides):
    def to_json(self) -> Json:
        return {"gesture": "cycle", "places": list(self._pairs()), "tokens": ["<", ">"]}

    def tokens(self) -> Tokens:
        return {side_between(*pair): sign for pair, sign in self.board.signs.items()}

    def clues(self, tokens: Tokens) -> Any:
        return {pair: sign for pair, sign in self._by_pair(tokens).items() if sign in ("<", ">")}


class _Walls(_OnSides):
    def to_json(self) -> Json:
        return {"gesture": "wall", "places": list(self._pairs()), "tokens": ["|"]}

    def tokens(self) -> Tokens:
        held = self.board.layers[self.layer.key]
        walls = held.walls(self.board) if isinstance(held, Partition) else held
        return {side_between(*pair): "|" for pair in walls}

    def clues(self, tokens: Tokens) -> Any:
        return dict.fromkeys(self._by_pair(tokens), True)


class _Rooms(_Walls):
    def blank(self) -> Any:
        """Where a size has no usual boxes, the setter draws them."""
        with suppress(InputError):
            return super().blank()
        return Rooms.blank(self.layer, self.board)

    def clues(self, tokens: Tokens) -> Any:
        rooms = Partition.of(self.board, lambda a, b: side_between(a, b) not in tokens, "room")
        names = {cell: f"R{number}" for number, room in enumerate(rooms) for cell in room}
        return self._read({self.layer.key: [[names[c] for c in row] for row in self.board.rows]})


class _Dots(Editor):
    def _places(self) -> list[Spot]:
        return list(product(range(1, 2 * self.board.height), range(1, 2 * self.board.width)))

    def to_json(self) -> Json:
        return {"gesture": "cycle", "places": self._places(), "tokens": ["○", "●"]}

    def tokens(self) -> Tokens:
        return {spot: "○●"[is_black] for spot, is_black in self.board.dots.values()}

    def clues(self, tokens: Tokens) -> Any:
        return dots_at(self.board, {spot: token == "●" for spot, token in tokens.items()})


class _Setting(Editor):
    def to_json(self) -> Json:
        is_flag = isinstance(self.layer.blank(self.board), bool)
        return {"gesture": "field", "tokens": ["no", "yes"] * is_flag}

    def tokens(self) -> Tokens:
        value = self.board.layers[self.layer.key]
        return {(0, 0): ("no", "yes")[value] if isinstance(value, bool) else str(value)}

    def clues(self, tokens: Tokens) -> Any:
        return self._read({self.layer.key: tokens.get((0, 0)) or None})


class _Text(Editor):
    """Any other layer is edited as the lines of its text, with a slash between rows."""

    def to_json(self) -> Json:
        return {"gesture": "field", "tokens": [], "labels": list(self.layer.headings)}

    def tokens(self) -> Tokens:
        written = self.layer.write(self.board)
        return {(0, n): _flat(written.get(each, "")) for n, each in enumerate(self.layer.headings)}

    def clues(self, tokens: Tokens) -> Any:
        headings = self.layer.headings
        lines = [
            f"{each}: {text}" for n, each in enumerate(headings) if (text := tokens.get((0, n)))
        ]
        sections = Sections.of_text([(None, line) for line in lines], headings, 0, True)
        sections.agree(self.board.height, self.board.width, "clues")
        return self.layer.read(sections, self.board)


def _flat(value: Any) -> str:
    if not isinstance(value, list):
        return str(value)
    return ("/" if any(isinstance(row, list) for row in value) else " ").join(map(_flat, value))


_EDITORS: Sequence[tuple[type[ClueLayer], type[Editor]]] = (
    (Symbols, _Symbols),
    (RoomNumbers, _ByRoom),
    (CageLabels, _ByRoom),
    (CellClues, Editor),
    (CornerNumbers, _Corners),
    (OutsideNumbers, _Outside),
    (RunLengths, _Runs),
    (Signs, _Signs),
    (Walls, _Walls),
    (Rooms, _Rooms),
    (Dots, _Dots),
    (Setting, _Setting),
)


def editor_of(layer: ClueLayer, board: Board) -> Editor:
    other = Editor if layer.is_a_grid else _Text
    return next((own for sort, own in _EDITORS if isinstance(layer, sort)), other)(layer, board)


def spots_in(tokens: Mapping[str, str]) -> Tokens:
    """From a draft's keys, such as "3,5"."""
    try:
        pairs = ((key.split(","), text) for key, text in tokens.items())
        return {(int(row), int(column)): text for (row, column), text in pairs}
    except ValueError:
        raise InputError('a place in a draft is two numbers, such as "3,5"') from None
