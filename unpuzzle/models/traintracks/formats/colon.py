"""The colon code of public collections: `6:144352433252:EW40s:EW33:SE04e`."""

import re

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.lattice import Cell
from unpuzzle.models.traintracks.puzzle import GLYPHS, Piece, Puzzle, exits, piece_of

START = re.compile(r"[0-9]{1,2}:[0-9]{4}")

_PIECE = re.compile(r"([NSEW]{2})([0-9])([0-9])([SE]?)")


def read(text: str, name: str) -> Puzzle:
    side, counts, *words = (part.strip() for part in text.split(":"))
    size = int(side)
    if not re.fullmatch(f"[0-9]{{{2 * size}}}", counts):
        raise InputError(f"{quoted(counts)} is not {size} column counts and then {size} row counts")
    given: dict[Cell, Piece] = {}
    marks: dict[Cell, str] = {}
    for word in filter(None, words):
        match = _PIECE.fullmatch(word.upper())
        if not match or (piece := piece_of(match[1])) not in GLYPHS:
            raise InputError(
                f"{quoted(word)} is not two letters, a row and a column; write it like EW40"
            )
        if max(row := int(match[2]), col := int(match[3])) >= size:
            raise InputError(f"the piece {word} is outside the {size}x{size} grid")
        if given.setdefault(cell := (size - 1 - row, col), piece) != piece:
            raise InputError(f"the piece {word} is in the same cell as another")
        if match[4] and not exits({cell: piece}, size, size):
            raise InputError(
                f"the piece {word} is marked as an end, but does not lead off the grid"
            )
        marks[cell] = match[4]
    ends = sorted(exits(given, size, size), key=lambda end: ["S", "", "E"].index(marks[end.cell]))
    numbers = tuple(map(int, counts))
    return Puzzle(numbers[:size], numbers[size:], tuple(ends), given, name=name)
