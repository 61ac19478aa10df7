"""The addresses under which people share puzzles. One is only ever parsed, never fetched."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.text.documents import Document
from unpuzzle.text.table import PADDING

# These are compiled only when they are used, since every command passes this way.
_ADDRESS = r"((?:https?://|www\.|[\w.-]{1,60}\.[a-z]{2,9}/[\w./~-]{0,99}?(?:\?|\.html))[^\s<>\"]*)"
#: A line that has an address, perhaps after a few words.
LINE = rf"(?i:(?:.{{0,99}}?[\s,;\"<(])??{_ADDRESS})"
_PUZZLINK = r"(?i)[^?#]*/p(?:\.html)?\?(?:\w+=\w*&)*([a-z0-9-]*)(?:_edit|_play)?(.*)"
_TATHAM = r"[^?#]*/puzzles/(?:js|java)/(\w+)(?:\.html)?(?:\?[^#]*)?#?(.*)"
_ELSEWHERE = {"penpa": "Penpa+", "f-puzzles": "f-puzzles", "sudokupad": "SudokuPad"}


class Link(NamedTuple):
    is_tathams: bool
    #: What the site calls the puzzle.
    game: str
    #: The puzzle, as the site spells it.
    rest: str
    #: The same, where what looks like a browser's encoding may be the puzzle's own.
    undecoded: str | None = None

    @classmethod
    def of(cls, address: str) -> "Link":
        if match := re.fullmatch(_TATHAM, unquote(address)):
            return cls(True, match[1], match[2])
        # A bare % is a clue in some genres, so only what a browser would have encoded is undone.
        plain = re.sub(r"%(2[bfe5d]|5f)", lambda code: unquote(code[0]), address, flags=re.I)
        if match := re.fullmatch(_PUZZLINK, plain):
            if not match[1]:
                raise InputError("the link is cut off: it has no puzzle; copy all of it")
            bare = re.fullmatch(_PUZZLINK, address) if plain != address else None
            return cls(False, match[1].lower(), _path(match), bare and _path(bare))
        advice = "give a link of puzz.link or to Tatham's pages, or type the puzzle in"
        for word, site in _ELSEWHERE.items():
            if word in address.lower():
                raise InputError(f"this is a link to {site}, whose links are not read; {advice}")
        raise InputError(f"{quoted(address)} holds no puzzle, and no page is fetched; {advice}")


def _path(match: re.Match[str]) -> str:
    return re.split("[&#]", match[2])[0]


def has_address(line: str) -> bool:
    return bool(re.match(LINE, line))


def is_table_heading(line: str) -> bool:
    """Whether it names the columns of a table that has a puzzle in each row."""
    names = re.split(r'[\t,;" ]+', line[:999].strip(PADDING).lower())
    is_known = not {"url", "link", "puzzle", "puzzles", "quizzes", "question"}.isdisjoint(names)
    is_a_row = len(names) == 1 or bool(re.search(r"[\t,;]", line.strip(PADDING)))
    return is_known and is_a_row and all(name.replace("_", "").isalpha() for name in names)


def address_in(document: Document) -> str | None:
    """That of a document which is one line with a link, or JSON with a `url`."""
    if document.data is not None:
        line = document.data.get("url")
    else:
        line = document.lines[0] if len(document.lines) == 1 else None
    line = line.strip(PADDING) if isinstance(line, str) else ""
    if not (match := re.match(LINE, line)):
        return None
    address = match[1].removesuffix(")") if "(" in line[: match.start(1)] else match[1]
    # Only Tatham's IDs have commas, so in any other link one ends a table's field.
    return address if "#" in unquote(address) else re.split("[,;]", address)[0]
