"""Each game's ID: parameters, a colon, and the parts that describe the puzzle."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

from unpuzzle.base.errors import Advised, InputError, UsageError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.boxes import rectangles, shape_of
from unpuzzle.boards.forms import typed
from unpuzzle.boards.forms.tatham import GAMES, kind_played_in, parts
from unpuzzle.boards.forms.tatham.parts import Characters, Part
from unpuzzle.boards.forms.tatham.spellings import KEEN_GAPS, SOLO_GAPS
from unpuzzle.boards.lattice import check_size
from unpuzzle.boards.layers import Layers
from unpuzzle.text.documents import Document
from unpuzzle.text.tatham import Shared

_SIZE = re.compile(r"([0-9]{1,9})(?:x([0-9]{1,9}))?(.*)")
_DIFFICULTY = r"(d[a-z0-9])?"


@dataclass
class Game:
    parts: Sequence[Part]
    #: What may follow the size. It only guides his generator, unless a subclass reads it.
    flags: str = _DIFFICULTY
    #: What an ID must have there.
    usual_flags: str = ""
    is_square: bool = False

    def size(self, first: int, second: int | None) -> tuple[int, int]:
        """(height, width)"""
        return second or first, first

    def settings(self, board: Board, first: int, flags: str) -> Mapping[str, Any]:
        """The layers that the parameters hold."""
        return {}

    def parameters(self, board: Board) -> str:
        return f"{board.width}{f'x{board.height}' * (not self.is_square)}{self.usual_flags}"

    def parts_for(self, parameters: str, has_commas: bool) -> Sequence[Part]:
        return self.parts


class Solo(Game):
    """Its size is that of a box, rows first. j is for a jigsaw, x for diagonals and k for cages."""

    def size(self, first: int, second: int | None) -> tuple[int, int]:
        return first * (second or 1), first * (second or 1)

    def settings(self, board: Board, first: int, flags: str) -> Mapping[str, Any]:
        boxes = {"boxes": rectangles(board, board.width // first, first)}
        return boxes | ({"diagonals": True} if "x" in flags else {})

    def parameters(self, board: Board) -> str:
        width, height = shape_of(board, board.boxes) or (1, 1)
        diagonals = "x" * board.layers.get("diagonals", False)
        size = f"{height}x{width}" if min(width, height) > 1 else f"{board.width}j"
        return f"{size}{diagonals}{self.usual_flags}"

    def parts_for(self, parameters: str, has_commas: bool) -> Sequence[Part]:
        jigsaw = [parts.Rooms("boxes", "box", SOLO_GAPS)] * ("j" in parameters)
        return [self.parts[0], *jigsaw, *self.parts[1:]]


class Towers(Game):
    def parts_for(self, parameters: str, has_commas: bool) -> Sequence[Part]:
        return self.parts[: 1 + has_commas]


class Bridges(Game):
    def settings(self, board: Board, first: int, flags: str) -> Mapping[str, Any]:
        return {"most_bridges": int(most[1])} if (most := re.search(r"m(\d+)", flags)) else {}

    def parameters(self, board: Board) -> str:
        return f"{super().parameters(board)}m{board.most_bridges}"


def _values(characters: str, first: int = 0) -> dict[str, int]:
    return {character: number for number, character in enumerate(characters, first)}


_NUMBERS, _TO_FOUR = parts.Numbers(), _values("01234")
_SOLO = r"(d[a-z]|[rm][1248]d?|[aj{}])*"
_BY_GENRE = {
    "sudoku": Solo([_NUMBERS], _SOLO.format("x")),
    "killer": Solo(
        [_NUMBERS, parts.Rooms("cages", "cage", SOLO_GAPS), parts.CageSums()],
        _SOLO.format("k"),
        "k",
    ),
    "calcudoku": Game(
        [parts.Rooms("cages", "cage", KEEN_GAPS, is_counted=True), parts.Targets()],
        _DIFFICULTY + "m?",
        is_square=True,
    ),
    "skyscrapers": Towers(
        [parts.Outside(["top", "bottom", "left", "right"], "/"), _NUMBERS], is_square=True
    ),
    "futoshiki": Game([parts.Inequalities()], is_square=True),
    "nonogram": Game([parts.Runs()], ""),
    "hitori": Game([parts.EveryCell(digits + ascii_lowercase + ascii_uppercase)]),
    "kurodoko": Game([_NUMBERS], ""),
    "akari": Game([Characters("black", _TO_FOUR | {"B": None})], r"([bsd]\d+|r)*"),
    "tents": Game([parts.Trees(), parts.Outside(["top", "left"], ",", are_counts=True)]),
    "slant": Game([Characters("numbers", _TO_FOUR, on_corners=True)]),
    "slitherlink": Game([Characters("numbers", _TO_FOUR)], "(t0)?" + _DIFFICULTY, "t0"),
    "masyu": Game([Characters("circles", {"W": "w", "B": "b"})], _DIFFICULTY + "n?"),
    "hashi": Bridges([Characters("islands", _values("123456789ABCDEFG", 1))], r"([iemd]\d{1,3})*"),
    "fillomino": Game([Characters("numbers", _values(digits))], ""),
    "shikaku": Game([_NUMBERS], r"(e[\d.]+)?a?"),
    "galaxies": Game([parts.Dots()]),
}


def read(layers: Layers, bare: Board, shared: Shared) -> Board:
    name, parameters = shared.game or GAMES[bare.kind], shared.parameters
    if (kind := kind_played_in(name, parameters)) != bare.kind:
        raise InputError(
            Advised(f"this puzzle is {kind or name}, not {bare.kind}", f"; use `solve {kind}`")
        )
    game, size = _BY_GENRE[bare.kind], _SIZE.fullmatch(parameters)
    assert size, "an ID starts with a digit"
    if not re.fullmatch(game.flags, size[3]):
        raise InputError(
            f"{quoted(parameters)} is a variant of {name} that has no solver here; "
            "choose a plain one under Type"
        )
    first, second = int(size[1]), int(size[2]) if size[2] else None
    if isinstance(game, Solo) and second is None and "j" not in parameters:
        second = first
    height, width = game.size(first, second)
    check_size(height, width)
    board = replace(bare, height=height, width=width)
    board = _having(board, game.settings(board, first, size[3]))
    for layer in layers.clues:
        if layer.key not in board.layers:
            board = board.having(layer.key, layer.blank(board))
    wanted = game.parts_for(parameters, "," in shared.description)
    texts = shared.description.split(",", len(wanted) - 1)
    for part, text in zip(wanted, [*texts, *[""] * len(wanted)], strict=False):
        board = _having(board, part.read(text, board))
    # The layers know which clues they allow, and say so when they read their own form.
    board = typed.read(layers, bare, Document(data=typed.to_json(layers, board)))
    note = "the moves in the save file are passed over, and the puzzle is read from its start"
    return replace(board, remarks=(note,) * bool(shared.moves))


def _having(board: Board, layers: Mapping[str, Any]) -> Board:
    return replace(board, layers={**board.layers, **layers})


def write(layers: Layers, board: Board) -> str:
    """An ID that would not read back as the same puzzle is refused."""
    game = _BY_GENRE[board.kind]
    parameters = game.parameters(board)
    with suppress(LookupError, InputError):
        wanted = game.parts_for(parameters, bool(board.layers.get("numbers")))
        description = ",".join(part.write(board) for part in wanted)
        if read(layers, replace(board, layers={}), Shared("", parameters, description)) == board:
            return f"{parameters}:{description}"
    raise UsageError(
        "a Tatham ID cannot hold all the clues of this puzzle; convert to grid or json"
    )
