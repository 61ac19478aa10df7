"""The two JSON forms: Unpuzzle's own, and Puzzle Madness's."""

import json
from collections.abc import Mapping
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.lattice import Cell, check_size, place
from unpuzzle.models.traintracks.formats.limits import check_only_pieces_and_counts
from unpuzzle.models.traintracks.puzzle import MAX_SIDE, SIDES, End, Piece, Puzzle, exits, piece_of
from unpuzzle.text.fields import WrongShape, array, integer, required, string, unused_keys

_MADNESS_KEYS = "gridWidth gridHeight data startingGrid verticalClues horizontalClues"
_MADNESS_PIECES = {3: "EW", 4: "NS", 5: "NE", 6: "SE", 7: "SW", 8: "NW"}


def read(data: Mapping[str, Any], name: str) -> Puzzle:
    if "gridWidth" in data:
        return _read_madness(data, name)
    cols, rows = _counts(data, "cols", data.get("width")), _counts(data, "rows", data.get("height"))
    given: dict[Cell, Piece] = {}
    for cell, piece in _lettered_cells(data, "given"):
        if given.setdefault(cell, piece) != piece:
            raise InputError(f'"given" has two pieces at {place(cell)}')
    ends = [End(*entry) for entry in _lettered_cells(data, "ends")]
    ends += [end for end in exits(given, len(cols), len(rows)) if end not in ends]
    track, empty = _cells(data, "track"), _cells(data, "empty")
    notes = unused_keys(data, "width height cols rows given ends track empty")
    if len(ends) < 2 and (notes or "ends" not in data):
        raise WrongShape(", and ".join(['the track needs two "ends"', *notes]))
    return Puzzle(cols, rows, tuple(ends), given, track, empty, name, remarks=(*notes,))


def write(puzzle: Puzzle) -> dict[str, Any]:
    data = {
        "id": puzzle.name,
        "width": puzzle.width,
        "height": puzzle.height,
        "cols": list(puzzle.cols),
        "rows": list(puzzle.rows),
        "given": [[*cell, piece] for cell, piece in sorted(puzzle.given.items())],
        "ends": [[*cell, side] for cell, side in puzzle.ends],
    }
    marks = {"track": puzzle.track, "empty": puzzle.empty}
    return data | {key: sorted(map(list, cells)) for key, cells in marks.items() if cells}


def _counts(data: Mapping[str, Any], key: str, size: object) -> tuple[int | None, ...]:
    length = None if size is None else integer(size, "the size")
    counts = array(required(data, key), key, length)
    return tuple(None if count is None else integer(count, key) for count in counts)


def _cell(entry: list[Any], key: str) -> Cell:
    return integer(entry[0], key), integer(entry[1], key)


def _cells(data: Mapping[str, Any], key: str) -> frozenset[Cell]:
    return frozenset(_cell(array(entry, key, 2), key) for entry in array(data.get(key) or [], key))


def _lettered_cells(data: Mapping[str, Any], key: str) -> list[tuple[Cell, str]]:
    found = []
    for entry in array(data.get(key) or [], key):
        letters = string(array(entry, key, 3)[2], key).strip().upper()
        if not set(letters) <= set(SIDES):
            raise WrongShape(f'"{key}" holds {quoted(letters)} where compass letters should be')
        found.append((_cell(entry, key), piece_of(letters)))
    return found


def _read_madness(outer: Mapping[str, Any], name: str) -> Puzzle:
    width, height = (integer(required(outer, key), key) for key in ("gridWidth", "gridHeight"))
    check_size(height, width, MAX_SIDE)
    data = required(outer, "data")
    if not isinstance(data, dict):
        raise WrongShape('"data" must be an object')
    given = {}
    for index, value in enumerate(
        array(required(data, "startingGrid"), "startingGrid", width * height)
    ):
        if number := integer(value, "startingGrid"):
            if number not in _MADNESS_PIECES:
                raise InputError(f'"startingGrid" holds {number}; the pieces are 3 to 8')
            given[divmod(index, width)] = _MADNESS_PIECES[number]
    cols, rows = _counts(data, "verticalClues", width), _counts(data, "horizontalClues", height)
    notes = unused_keys({**outer, **data}, _MADNESS_KEYS)
    return Puzzle(cols, rows, (*exits(given, width, height),), given, name=name, remarks=(*notes,))


def write_madness(puzzle: Puzzle) -> str:
    check_only_pieces_and_counts(puzzle, "Puzzle Madness JSON")
    numbers = {piece: number for number, piece in _MADNESS_PIECES.items()}
    data = {
        "startingGrid": [numbers.get(puzzle.given.get(cell, ""), 0) for cell in puzzle.cells],
        "verticalClues": puzzle.cols,
        "horizontalClues": puzzle.rows,
    }
    return json.dumps(
        {"id": puzzle.name, "gridWidth": puzzle.width, "gridHeight": puzzle.height, "data": data}
    )
