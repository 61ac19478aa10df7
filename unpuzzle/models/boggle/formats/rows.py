"""A board as rows of tiles, on lines of their own or joined by slashes."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain, cycle, takewhile

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.models.boggle.formats.games import HEADING
from unpuzzle.models.boggle.puzzle import BLOCKED, MAX_CELLS, check_size, packed
from unpuzzle.models.boggle.words.letters import Spelling, all_letters, is_mark
from unpuzzle.text.blocks import Rows, paragraphs
from unpuzzle.text.documents import Document
from unpuzzle.text.table import PADDING, delimiter_of, fields

MAX_TILE = 3
MAX_CHARACTERS = MAX_CELLS * 3 * (MAX_TILE + 1)
#: The numbers of tiles on the boards that are sold.
SQUARES = (9, 16, 25, 36)
SIZE_LINE = re.compile(r"([0-9]{1,7})(?:[\s,;x×]+([0-9]{1,7}))?")

Table = list[list[str]]

_SEPARATORS = re.compile(r'[\s,;"]+')
_LONG_WORD = re.compile(rf"[^\W\d_]{{{MAX_TILE + 1}}}")


def is_title(line: str) -> bool:
    """Several words, one too long for a tile. Anything else could be a row, if a mistyped one."""
    return (
        not HEADING.match(line)
        and " " in line
        and bool(_LONG_WORD.search(line))
        and "qu" not in line.lower().split()
    )


def read(document: Document, spelling: Spelling, notes: list[str]) -> tuple[int, Sequence[str]]:
    """The number of rows, and the tiles in reading order."""
    lines, size = document.lines, None
    is_line = len(lines) == 1 and "/" in lines[0]
    if document.form == "line" and not is_line:
        raise InputError("this is not in the form line, which --from names; join its rows with /")
    if is_line:
        rows = spelling.normalised(lines[0]).split("/")
        letters = "".join(rows)
        # The form in which batches of a million boards come.
        if letters.isascii() and letters.isalpha() and len(set(map(len, rows))) == 1:
            check_size(len(letters))
            return len(rows), letters
        numbered = [(document.start, row) for row in lines[0].split("/") if row.strip()]
    else:
        numbered = _rows_of(document, notes)
        if len(numbered) > 1 and (size := SIZE_LINE.fullmatch(numbered[0][1].strip(PADDING))):
            del numbered[0]
    if not numbered or sum(len(row) for _, row in numbered) > MAX_CHARACTERS:
        check_size(MAX_CELLS + 1 if numbered else 0)
    texts = [spelling.normalised(row) for _, row in numbered]
    table = _split(texts)
    if size:
        table = _of_size(table, int(size[1]), int(size[2] or size[1]), document.start)
    elif not (is_line or document.form == "grid" or document.is_printed_result):
        table = _unfolded(table, texts, notes)
    if _could_be_a_row(document.title, len(table[0])):
        notes.append(f"{quoted(document.title)} is read as the title, not as a row")
    # A board that was folded from one line has that line's number for every row.
    return len(table), _checked(table, cycle(number for number, _ in numbered))


def _could_be_a_row(title: str, width: int) -> bool:
    words = title.split()
    if any(word.strip(",").isdecimal() for word in words):
        return False
    tiles = sum(len(word) <= MAX_TILE for word in words)
    return len(words) > 1 and width in (len(words), tiles, len(tiles_in("".join(words))[-1]))


def _rows_of(document: Document, notes: list[str]) -> Rows:
    lines = document.enumerated()
    if document.is_printed_result:  # The board comes first, with the tiles of one word numbered.
        board = takewhile(lambda row: row[1], lines)
        return [(number, re.sub(r"(?<=[^\W\d])[0-9]+", "", text)) for number, text in board]
    parts = paragraphs(lines, notes)
    if len(parts) > 1 and not document.form and not SIZE_LINE.fullmatch(parts[0][-1][1].strip()):
        notes.append(f"the blank line before line {parts[1][0][0]} is passed over")
    return list(chain.from_iterable(parts))


def _folded(tiles: list[str], width: int) -> Table:
    return [tiles[start : start + width] for start in range(0, len(tiles), width)]


def _of_size(table: Table, first: int, second: int, line: int) -> Table:
    """A size line gives the rows and the columns, in whichever order the board shows."""
    if sorted([len(table), len(table[0])]) == sorted([first, second]):
        return table
    if len(table) == 1:
        for tiles in table[0], tiles_in("".join(table[0]))[-1]:
            if len(tiles) == first * second:
                return _folded(tiles, second)
    if len(set(map(len, table))) > 1:
        return table  # The row that is wrong will be named.
    found = f"{plural(len(table), 'row')} of {plural(len(table[0]), 'tile')}"
    raise InputError(f"the size is given as {first} by {second}; mend that, or the {found}", line)


def _unfolded(table: Table, texts: list[str], notes: list[str]) -> Table:
    """A board is not a strip: one row or one column is a board written in a line."""
    if min(len(table), max(map(len, table))) > 1:
        if len(table[0]) in SQUARES and (len(table[0]) > 9 or len(table) < 9):
            notes.append(
                Advised(
                    "it is read as one large board", "; if each line is a board, add --from run"
                )
            )
        return table
    tiles = list(chain.from_iterable(table))
    check_size(len(tiles))
    if len(tiles) > 1 and min(map(len, tiles)) > 1 + (len(table) == 1):
        rows = _split(tiles)
        if len(set(map(len, rows))) == 1:
            notes.append("each group of letters is read as a row, not as a tile")
            return rows
    is_run = len(texts) == 1 and len(tiles) > 1 and not _SEPARATORS.search(texts[0].strip(PADDING))
    for reading in tiles_in(texts[0].strip(PADDING)) if is_run else [tiles]:
        if (side := math.isqrt(len(reading))) > 2 and side * side == len(reading):
            if not (is_run and len(reading) in SQUARES):
                notes.append(
                    f"the {len(reading)} tiles in a line are read as {side} rows of {side}"
                )
            return _folded(reading, side)
    if sides := [n for n in range(3, math.isqrt(len(tiles)) + 1) if not len(tiles) % n]:
        a, b = sides[-1], len(tiles) // sides[-1]
        raise InputError(
            Advised(
                f"these {len(tiles)} tiles could be {a} rows of {b}, or {b} of {a}; "
                "join the rows with /",
                ", or add --from grid for a strip",
            )
        )
    if len(tiles) > 1:
        notes.append(
            f"it is read as a strip of {len(tiles)} tiles; join the rows of a board with /"
        )
    return table


def _split(texts: list[str]) -> Table:
    filled = [text for text in texts if text.strip(PADDING)] or texts
    if (delimiter := delimiter_of(filled) or delimiter_of(texts)) and not any(
        " " in f for f in fields(filled[0], delimiter)
    ):
        return _trimmed([fields(text, delimiter) for text in texts])
    words = [_SEPARATORS.split(text.strip(PADDING)) for text in texts]
    # An unseparated row has two readings, and the one that makes the rows equal is right.
    readings = [[row] if len(row) > 1 else tiles_in(row[0]) for row in words]
    for row, ways in zip(words, readings, strict=True):
        if "qu" in row and len(row) > 1 and any(len(word) > 1 and word != "qu" for word in row):
            ways.append(tiles_in("".join(row))[-1])  # Only the Qu is set apart.
    widths = set.intersection(*({len(tiles) for tiles in row} for row in readings))
    width = max(widths, default=None) if len(words) > 1 else None
    return [next((tiles for tiles in row if len(tiles) == width), row[0]) for row in readings]


def tiles_in(text: str) -> Table:
    """The readings of letters with nothing between them: each a tile, and with qu as one."""
    marks = "".join(filter(is_mark, set(text)))
    letter = f".[{marks}]*" if marks else "."
    plain = re.findall(letter, text) if marks else list(text)
    return [plain, re.findall(f"qu|{letter}", text)] if "qu" in text else [plain]


def _trimmed(table: list[list[str]]) -> list[list[str]]:
    """Without the empty columns that a spreadsheet leaves at the sides."""
    used = {column for row in table for column, cell in enumerate(row) if cell} or {0}
    blank = [""] * (max(used) + 1)
    return [(row if any(row) else blank)[min(used) : max(used) + 1] for row in table]


def _checked(table: list[list[str]], numbers: Iterable[int]) -> Sequence[str]:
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
    if cell in ("", BLOCKED, ".", "_", "·"):
        return BLOCKED
    if not all_letters(cell):
        bonus = "; a bonus follows its tile, as in a2l or a3w" * bool(re.search("[-(23]", cell))
        raise InputError(
            f"{quoted(cell)} is not a tile: use letters, or # for a blocked cell{bonus}", line
        )
    return cell


def given_tile(value: str | None, spelling: Spelling) -> str:
    """One that comes by itself, from JSON or a graph."""
    return tile(spelling.normalised((value or "").strip()), None)
