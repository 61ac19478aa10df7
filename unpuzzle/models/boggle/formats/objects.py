"""A board from JSON."""

from collections.abc import Callable, Mapping
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.models.boggle.formats import games, sheet
from unpuzzle.models.boggle.formats import rows as text
from unpuzzle.models.boggle.formats.rules import Written
from unpuzzle.models.boggle.formats.sheet import Board
from unpuzzle.models.boggle.puzzle import Grid, packed
from unpuzzle.models.boggle.words.letters import Spelling
from unpuzzle.text.documents import Document
from unpuzzle.text.fields import array, integer, required, string, unused_keys


def read(data: Mapping[str, Any], spelling: Spelling, notes: list[str]) -> Board:
    rows = array(required(data, "rows"), "rows")
    if rows and all(isinstance(row, str) for row in rows):
        as_text = Document(rows, form="grid" if len(rows) > 1 else None, is_list=True)
        height, tiles, bonuses, _ = sheet.read(as_text, spelling, notes)
    else:
        cells = [cell for row in rows for cell in array(row, "rows", len(array(rows[0], "rows")))]
        texts, marks = [None if c is None else string(c, "rows") for c in cells], dict[int, str]()
        if games.BONUS.search(" ".join(filter(None, texts))):
            texts[:], marks = games.without_bonuses([t or "" for t in texts], spelling)
        height, tiles = len(rows), packed([text.given_tile(each, spelling) for each in texts])
        bonuses = games.on_tiles(marks, tiles) if marks else {}
    bonuses |= games.bonuses_in(data.get("bonuses") or [], Grid(height, len(tiles) // height))
    notes += unused_keys(data, "rows min_length word wrap no_diagonals game bonuses values")
    return height, tiles, bonuses, _rules_in(data)


def _rules_in(data: Mapping[str, Any]) -> Written:
    readers: dict[str, Callable[[Any, str], Any]] = {
        "min_length": integer,
        "word": string,
        "game": lambda value, key: games.game_named(string(value, key)),
        "values": _values,
    }
    return {key: each(data[key], key) for key, each in readers.items() if data.get(key) is not None}


def _values(value: object, key: str) -> tuple[tuple[str, int], ...]:
    if not isinstance(value, dict):
        raise InputError(f'"{key}" must be an object of letters and their values')
    return games.values_in(value)
