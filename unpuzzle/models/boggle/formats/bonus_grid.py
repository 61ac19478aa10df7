"""Ruzzle's bonuses as a second grid, under the letters."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.text.blocks import Rows
from unpuzzle.text.documents import Document
from unpuzzle.text.table import PADDING, delimiter_of, fields

_CAPTION = re.compile(r"(bonus(es)?|multipliers?|modifiers?) *:?", re.I)
_BONUS = re.compile("[23dt][lw]")
#: Programs disagree on whether these multiply the letter or the word.
_UNCLEAR = re.compile("[23dt]")
_PLAIN = re.compile("[-._·#01ox]?")
_MARK = re.compile(r'[23dt][lw]|[^\s,;"]')
_ROW = re.compile(r'(?:[23dt][lw]|[-23dt._·#01ox\s,;"])*+', re.I)
_NO_TILE = re.compile(r"[-0-9]")
_HOW = "write 2l, 3l, 2w or 3w for each bonus, and . for none"


def is_one(lines: Sequence[str]) -> bool:
    """Whether these are rows of bonuses, and so no board."""
    rows = [line for line in lines if not _CAPTION.fullmatch(line.strip(PADDING))]
    if len(rows) < 2 or not all(map(_ROW.fullmatch, rows)):
        return False
    marks = [mark for row in rows for mark in _MARK.findall(row.lower())]
    plain = sum(bool(_PLAIN.fullmatch(mark)) for mark in marks)
    return len(rows) < len(lines) or any(
        _NO_TILE.search(mark)
        or _BONUS.fullmatch(mark)
        or (_UNCLEAR.fullmatch(mark) and 2 * plain > len(marks))
        for mark in marks
    )


def _is_marked(row: str) -> bool:
    return bool(_NO_TILE.search(row) or _BONUS.search(row.lower()))


def cut_off(document: Document) -> tuple[Document, Rows]:
    """The letters, and the rows of bonuses under them, if there are any."""
    lines = document.lines
    if len(lines) < 4 or document.form == "grid" or not _ROW.fullmatch(lines[-1]):
        return document, []
    rows = [row for row in document.enumerated() if row[1].strip(" ")]
    under = list(takewhile(lambda row: _ROW.fullmatch(row[1]), reversed(rows)))[::-1]
    above = rows[: len(rows) - len(under)]
    if above and _CAPTION.fullmatch(above[-1][1].strip(PADDING)):
        return document._replace(lines=lines[: above[-1][0] - document.start]), under
    # Rows in the upper half are letters, such as t o o t, unless they show otherwise.
    upper = rows[(len(rows) - 1) // 2][0]
    under = list(dropwhile(lambda row: row[0] <= upper and not _is_marked(row[1]), under))
    if len(under) == len(rows) or document.is_list or not is_one([text for _, text in under]):
        return document, []
    end = under[0][0] - document.start
    # With no gap above them, d and t among blocked cells are tiles.
    if lines[end - 1].strip(PADDING) and not any(_is_marked(text) for _, text in under):
        return document, []
    return document._replace(lines=lines[:end]), under


def read(rows: Rows, height: int, width: int) -> dict[int, str]:
    """Each bonus by the number of its tile."""
    if len(rows) != height:
        cause = f"the board has {height} rows, and the bonuses under it have {len(rows)}"
        raise InputError(f"{cause}; {_HOW}", rows[0][0])
    delimiter, found = delimiter_of([text for _, text in rows]), {}
    for row, (number, text) in enumerate(rows):
        marks = fields(text.lower(), delimiter) if delimiter else []
        if len(marks) != width:
            marks = _MARK.findall(text.lower())
        if len(marks) != width:
            raise InputError(f"this row of bonuses is not {width} wide; {_HOW}", number)
        for col, mark in enumerate(marks):
            if _BONUS.fullmatch(mark):
                found[row * width + col] = mark.translate(str.maketrans("dt", "23"))
            elif not _PLAIN.fullmatch(mark):
                cause = f"the bonus {quoted(mark)} could be for the letter or the word"
                raise InputError(f"{cause}; {_HOW}", number)
    return found
