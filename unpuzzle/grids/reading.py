"""A grid from rows of tokens, or from JSON."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted, shortened
from unpuzzle.modelling.grids import NO_CLUE, Grid
from unpuzzle.text.documents import Document
from unpuzzle.text.fields import array, required, unused_keys
from unpuzzle.text.table import PADDING, delimiter_of, fields

MAX_SIDE = 100

_BLANKS = {"", NO_CLUE, "-", "_", "·"}
#: A row's line number, if it has one, and its tokens.
_Row = tuple[int | None, list[str]]


def check_size(height: int, width: int) -> None:
    if not (height and width):
        raise InputError("the grid has no cells")
    if max(height, width) > MAX_SIDE:
        raise InputError(f"the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")


def read(kind: str, looks: Mapping[str, str], document: Document, name: str) -> Grid:
    """`looks` has each symbol, and how it is drawn."""
    spellings = {s.lower(): symbol for symbol, look in looks.items() for s in (look, symbol)}
    rows = _from_text(document) if document.data is None else _from_json(document.data)
    check_size(len(rows), width := len(rows[0][1]) if rows else 0)
    clues = {}
    for r, (number, tokens) in enumerate(rows):
        if len(tokens) != width:
            cause = f"row {r + 1} has {plural(len(tokens), 'cell')}, and row 1 has {width}"
            raise InputError(f"{cause}; write {NO_CLUE} for no clue", number)
        for c, token in enumerate(tokens):
            if token.lower() in spellings:
                clues[r, c] = spellings[token.lower()]
            elif token not in _BLANKS:
                known = f"use {shortened(' '.join(looks), 40)}, or {NO_CLUE} for none"
                raise InputError(f"{quoted(token)} is not a clue; {known}", number)
    return Grid(kind, len(rows), width, clues, name, (*unused_keys(document.data or {}, "rows"),))


def _from_json(data: Mapping[str, Any]) -> list[_Row]:
    rows = array(required(data, "rows"), "rows")
    if all(isinstance(row, str) for row in rows):
        return [(None, tokens) for tokens in _split(rows)]
    return [(None, ["" if t is None else str(t).strip() for t in array(r, "rows")]) for r in rows]


def _from_text(document: Document) -> list[_Row]:
    lines = document.enumerated()
    if document.is_printed_result:
        raise InputError("this is a solved grid; `solve convert` prints a puzzle alone")
    if len(lines := _without_blank_lines(lines)) == 1:
        lines = [(lines[0][0], text) for text in lines[0][1].split("/") if text.strip()]
    if not lines or len(lines) > MAX_SIDE + 1 or any(len(t) > 20 * MAX_SIDE for _, t in lines):
        check_size(len(lines), MAX_SIDE + 1)
    size = re.fullmatch(r"(\d{1,3})[\sx×,;]+(\d{1,3})", lines[0][1].strip(PADDING))
    if size and len(body := _split([text for _, text in lines[1:]])) > 0:
        width = len(body[0])
        if width != 2 and {int(size[1]), int(size[2])} == {len(body), width}:
            return [(number, tokens) for (number, _), tokens in zip(lines[1:], body, strict=True)]
    table = _split([text for _, text in lines])
    for number, text in lines:
        if "-" in text and len(text.strip()) == 3 == len(table[0]):
            raise InputError(f"write {NO_CLUE} for - here, since a line --- parts puzzles", number)
    return [(number, tokens) for (number, _), tokens in zip(lines, table, strict=True)]


def _without_blank_lines(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A spreadsheet's row of empty fields is a row with no clue, so it stays."""
    kept = [(number, text) for number, text in lines if text.strip(" ")]
    steps = {b[0] - a[0] for a, b in pairwise(kept)}
    if len(steps) > 1:
        gap = next(b[0] - 1 for a, b in pairwise(kept) if b[0] - a[0] > min(steps))
        raise InputError("this line is blank; put a line --- between puzzles", gap)
    return kept


def _split(texts: Sequence[str]) -> list[list[str]]:
    if delimiter := delimiter_of(texts):
        table = [fields(text, delimiter) for text in texts]
        if not any(" " in token for row in table for token in row):
            return table
    words = [re.split(r"[\s,;]+", text.strip(PADDING)) for text in texts]
    return words if any(len(row) > 1 for row in words) else [list(row[0]) for row in words]


def to_json(grid: Grid) -> dict[str, Any]:
    return {"id": grid.name, "rows": grid.rows}


def to_text(grid: Grid) -> str:
    pitch = max(map(len, grid.clues.values()), default=1)
    rows = (" ".join(token.ljust(pitch) for token in row).rstrip() for row in grid.rows)
    return "\n".join([f"title: {grid.name}", *rows])
