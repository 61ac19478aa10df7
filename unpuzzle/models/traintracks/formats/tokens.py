"""The words of a drawn grid: counts, cells and the markers A and B."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from unpuzzle.boards.strokes import LIGHT
from unpuzzle.models.traintracks.progress import SYMBOLS
from unpuzzle.models.traintracks.puzzle import GLYPHS, SIDES, glyph_of, piece_of
from unpuzzle.text.table import delimiter_of, fields

UNKNOWN, EMPTY, TRACK = ".", "x", "+"

#: Besides the box characters, heavy and light.
_SPELLINGS = {
    "EW": "═-–—−",
    "NS": "║|",
    "SE": "╔╭",
    "SW": "╗╮",
    "NE": "╚╰",
    "NW": "╝╯",
    **{side: side for side in SIDES},
    UNKNOWN: ".·•_",
    EMPTY: "xX×",
    TRACK: "+",
}
_MEANINGS = {symbol: meaning for meaning, symbols in _SPELLINGS.items() for symbol in symbols}
_MEANINGS |= {symbol: sides for sides, symbol in SYMBOLS.items()}
_MEANINGS |= {glyph_of(sides, LIGHT): sides for sides in (*GLYPHS, *SIDES)}
# The stars of a hint are passed over, so that its grid reads back.
_TOKEN = re.compile(r'[0-9]+|[NSEWnsew]{2}|[^\s,;"*]')
_SPREADSHEET_NUMBER = re.compile(r"([0-9]+)[.,]0+")
_WORD = re.compile(r"[^\W\d_]{2,}")


class Token(NamedTuple):
    text: str
    #: Where it stands: its field in a delimited line, else the column of its last character.
    place: int

    @property
    def is_count(self) -> bool:
        return self.text == "?" or (self.text.isascii() and self.text.isdigit())

    @property
    def is_marker(self) -> bool:
        return self.text.upper() in ("A", "B")

    @property
    def is_only_progress(self) -> bool:
        """Half a piece, or a fork."""
        return self.cell in SYMBOLS and self.cell not in GLYPHS

    @property
    def cell(self) -> str | None:
        """Sides, UNKNOWN, EMPTY or TRACK; None if the token is no cell."""
        letters = self.text.upper()
        if len(letters) == 2 and set(letters) <= set("NSEW") and piece_of(letters) in GLYPHS:
            return piece_of(letters)
        return _MEANINGS.get(self.text)


def is_prose(line: str) -> bool:
    """Whether a line is words rather than a row of the grid, even a mistyped one."""
    words = [word for word in _WORD.findall(line) if set(word.lower()) - set("nsewabx")]
    return sum(map(len, words)) > sum(symbol in _MEANINGS for symbol in line)


def spaced(line: str) -> list[Token]:
    return [Token(match[0], match.end()) for match in _TOKEN.finditer(line.expandtabs())]


def delimited(lines: Sequence[str]) -> list[list[Token]] | None:
    """The lines' tokens if they are a table with at most one in each field, else None."""
    delimiter = delimiter_of(lines)
    if delimiter is None:
        return None
    table = [[_plain(field) for field in fields(line, delimiter)] for line in lines]
    if any(len(_TOKEN.findall(field)) > 1 for row in table for field in row):
        return None
    return [[Token(field, place) for place, field in enumerate(row) if field] for row in table]


def _plain(field: str) -> str:
    """Undo a spreadsheet's habits: 4.0 for 4, and an apostrophe that guards a - or +."""
    number = _SPREADSHEET_NUMBER.fullmatch(field)
    return number[1] if number else field.removeprefix("'")
