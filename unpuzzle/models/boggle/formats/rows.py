"""A board as rows of tiles, on lines of their own or joined by slashes."""

import math
import re
from collections.abc import Sequence

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.models.boggle.puzzle import BLOCKED, MAX_CELLS, check_size, packed
from unpuzzle.models.boggle.words.letters import all_letters, is_mark, normalised
from unpuzzle.text.documents import Document
from unpuzzle.text.table import PADDING, delimiter_of, fields

MAX_TILE = 3

SQUARES = (9, 16, 25, 36)
_SEPARATORS = re.compile(r'[\s,;"]+')
_LONG_WORD = re.compile(rf"[^\W\d_]{{{MAX_TILE + 1}}}")


def is_title(line: str) -> bool:
    """Several words, one too long for a tile. Anything else could be a row, if a mistyped one."""
    return " " in line and bool(_LONG_WORD.search(line))


def read(document: Document, fold_accents: bool) -> tuple[int, Sequence[str]]:
    """The number of rows, and the tiles in reading order."""
    lines = document.lines
    if len(lines) == 1 and "/" in lines[0]:
        rows = lines[0].lower().split("/")
        letters = "".join(rows)
        # The form in which batches of a million boards come.
        if letters.isascii() and letters.isalpha() and len(set(map(len, rows))) == 1:
            check_size(len(letters))
            return len(rows), letters
        numbered = [(document.start, row) for row in lines[0].split("/") if row.strip()]
    else:
        numbered = document.numbered()
    if not numbered or sum(len(row) for _, row in numbered) > MAX_CELLS * 3 * (MAX_TILE + 1):
        check_size(MAX_CELLS + 1 if numbered else 0)
    texts = [normalised(row, fold_accents) for _, row in numbered]
    table = _split(texts, standing_alone=len(texts) == 1 and "/" not in lines[0])
    heights = [len(rows) for rows in document.paragraphs()]
    if len(heights) > 1 and set(heights) == {len(table[0])} and len(table[0]) > 2:
        raise InputError("this looks like several boards; put a line --- between them")
    numbers = [number for number, _ in numbered] * len(table)
    return len(table), _checked(table, numbers)


def _split(texts: list[str], standing_alone: bool) -> list[list[str]]:
    if (delimiter := delimiter_of(texts)) and not any(
        " " in f for f in fields(texts[0], delimiter)
    ):
        return _trimmed([fields(text, delimiter) for text in texts])
    words = [_SEPARATORS.split(text.strip(PADDING)) for text in texts]
    # An unseparated row has two readings, and the one that makes the rows equal is right.
    readings = [[row] if len(row) > 1 else _unseparated(row[0]) for row in words]
    if standing_alone and len(words[0]) == 1:
        for tiles in readings[0]:
            if len(tiles) in SQUARES:
                side = math.isqrt(len(tiles))
                return [tiles[start : start + side] for start in range(0, len(tiles), side)]
    widths = set.intersection(*({len(tiles) for tiles in row} for row in readings))
    width = max(widths, default=None)
    return [next((tiles for tiles in row if len(tiles) == width), row[0]) for row in readings]


def _unseparated(text: str) -> list[list[str]]:
    marks = "".join(filter(is_mark, set(text)))
    letter = f".[{marks}]*" if marks else "."
    plain = re.findall(letter, text) if marks else list(text)
    return [plain, re.findall(f"qu|{letter}", text)] if "qu" in text else [plain]


def _trimmed(table: list[list[str]]) -> list[list[str]]:
    """Without the empty columns that a spreadsheet leaves at the sides."""
    used = {column for row in table for column, cell in enumerate(row) if cell} or {0}
    return [row[min(used) : max(used) + 1] for row in table]


def _checked(table: list[list[str]], numbers: list[int]) -> Sequence[str]:
    check_size(sum(map(len, table)))
    known: dict[str, str] = {}
    for index, (number, row) in enumerate(zip(numbers, table, strict=False), 1):
        for cell in sorted(set(row) - known.keys()):
            known[cell] = tile(cell, number)
            if len(cell) > MAX_TILE or (len(table) == 1 and min(map(len, row)) == MAX_TILE):
                raise InputError(f"{quoted(cell)} is too long for a tile; join rows with /", number)
        if len(row) != len(table[0]):
            raise InputError(
                f"row {index} has {plural(len(row), 'tile')} and row 1 has {len(table[0])}; "
                "write # for a blocked cell, and a title as `title: ...`",
                number,
            )
    return packed([known[cell] for row in table for cell in row])


def tile(cell: str, line: int | None) -> str:
    if cell in ("", BLOCKED, "."):
        return BLOCKED
    if not all_letters(cell):
        raise InputError(
            f"{quoted(cell)} is not a tile: use letters, or # for a blocked cell", line
        )
    return cell
