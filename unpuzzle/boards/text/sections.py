"""A typed puzzle, or its JSON, cut into sections of tokens for the layers to take."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import listed, plural, quoted
from unpuzzle.boards.lattice import MAX_SIDE, Cell, check_size
from unpuzzle.boards.text.padding import Line, unpadded
from unpuzzle.text.fields import array
from unpuzzle.text.table import PADDING, delimiter_of, fields

NO_CLUE = "."
BLANKS = {"", NO_CLUE, "-", "_", "·"}
#: The key in JSON of a genre's first grid, which needs no heading in text.
MAIN = "rows"

_HEADING = re.compile(r"\s*([A-Za-z_ ]+?)\s*(?::\s*|\s+(?=[\d\"])|$)(.*)")
_SIZE = re.compile(r"(\d{1,3})[\sx×,;]+(\d{1,3})")
_WITH_A_POINT = re.compile(r"^([0-9]+)\.0$")


class Row(NamedTuple):
    line: int | None
    tokens: list[str]


class Token(NamedTuple):
    text: str
    line: int | None


class Sections:
    def __init__(
        self, headed: Mapping[str, Any], grids: list[list[Row]], notes: Sequence[str] = ()
    ) -> None:
        #: By its heading: a section's lines, or its value in JSON.
        self._headed = dict(headed)
        #: The grids that have no heading.
        self._grids = grids
        #: (height, width), once a layer has found it out.
        self.size: tuple[int, int] | None = None
        #: What the user should be told of how it was read.
        self.notes = list(notes)

    @classmethod
    def of_json(cls, data: Mapping[str, Any], headings: Collection[str]) -> "Sections":
        main = [_json_rows(data[MAIN], MAIN)] if data.get(MAIN) and MAIN not in headings else []
        return cls({key: _Json(data[key]) for key in headings if data.get(key) is not None}, main)

    @classmethod
    def of_text(
        cls, lines: Sequence[Line], headings: Collection[str], grids: int, slashes_part: bool
    ) -> "Sections":
        """A heading takes the rest of its line or, if that is empty, the lines below it."""
        check_length([text for _, text in lines])
        headed: dict[str, list[Line]] = {}
        current = loose = list[Line]()
        for number, text in lines:
            match = _HEADING.fullmatch(text.rstrip(PADDING.replace('"', "")))
            if not match or (heading := match[1].lower().replace(" ", "_")) not in headings:
                current.append((number, text))
            elif heading in headed:
                raise InputError(f"{heading} comes twice; put a line --- between puzzles", number)
            elif match[2]:
                headed[heading], current = [(number, match[2])], loose
            else:
                headed[heading] = current = []
        notes: list[str] = []
        return cls(headed, _grids_in(unpadded(loose, notes), grids, slashes_part), notes)

    def agree(self, height: int, width: int, what: str) -> None:
        check_size(height, width)
        if self.size not in (None, (height, width)):
            raise InputError(
                f"the {what} are {width}x{height}, and the grid is {self.size[1]}x{self.size[0]}"
            )
        self.size = height, width

    def has(self, heading: str) -> bool:
        return heading in self._headed

    def has_grid(self, suits: Callable[[list[str]], bool]) -> bool:
        return bool(self._suiting(suits))

    def _suiting(self, suits: Callable[[list[str]], bool]) -> list[list[Row]]:
        return [rows for rows in self._grids if suits([t for row in rows for t in row.tokens])]

    def grid(
        self, heading: str, suits: Callable[[list[str]], bool] = bool, outset: int = 0
    ) -> dict[Cell, Token]:
        """The token of each cell: under this heading, or in the first grid with none that suits."""
        if isinstance(section := self._headed.pop(heading, None), _Json):
            rows = _json_rows(section.value, heading)
        elif section is not None:
            lines = [line for line in unpadded(section, self.notes) if line[1].strip(" ")]
            rows = _rows(_one_line_parted(lines))
        elif fitting := self._suiting(suits):
            self._grids.remove(rows := fitting[0])
        else:
            return {}
        width = len(rows[0].tokens) if rows else 0
        for r, (line, tokens) in enumerate(rows):
            if len(tokens) != width:
                cause = f"row {r + 1} has {plural(len(tokens), 'cell')}, and row 1 has {width}"
                raise InputError(f"{cause}; write {NO_CLUE} for no clue", line)
        self.agree(len(rows) - outset, width - outset, heading.replace("_", " "))
        return {
            (r, c): Token(text, line)
            for r, (line, tokens) in enumerate(rows, -outset)
            for c, text in enumerate(tokens, -outset)
        }

    def lists(self, heading: str) -> list[Row]:
        """Rows of any lengths. A blank line between two is an empty one."""
        section = self._headed.pop(heading, [])
        if isinstance(section, _Json):
            rows = (
                row if isinstance(row, list) else [row] for row in array(section.value, heading)
            )
            return [
                Row(None, [word for cell in row for word in _words(_text(cell))]) for row in rows
            ]
        filled = [index for index, (_, text) in enumerate(section) if text.strip(PADDING)]
        lines = _one_line_parted(section[filled[0] : filled[-1] + 1]) if filled else []
        return [Row(number, _words(text)) for number, text in lines]

    def row(self, heading: str) -> Row | None:
        """One list of tokens."""
        if (section := self._headed.pop(heading, None)) is None:
            return None
        if isinstance(section, _Json):
            value = section.value
            return Row(
                None, list(map(_text, value)) if isinstance(value, list) else _words(_text(value))
            )
        return Row(section[0][0] if section else None, [w for _, t in section for w in _words(t)])

    def check_all_claimed(self, headings: Sequence[str]) -> None:
        if self._grids:
            advice = f"put its heading above it: {listed(f'{h}:' for h in headings)}"
            cause = f"it is not clear what this grid is; {advice}, or a line --- between puzzles"
            raise InputError(cause, self._grids[0][0].line if self._grids[0] else None)


class _Json(NamedTuple):
    value: Any


def check_length(lines: Sequence[Any]) -> None:
    """Refuses what is far past the limit, before any work is spent on it."""
    if len(lines) > 8 * MAX_SIDE or max(map(len, lines), default=0) > 4 * MAX_SIDE**2:
        raise InputError(f"the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")


def whole_number(token: Token, what: str = "a number") -> int:
    if not (token.text.isascii() and token.text.isdigit() and len(token.text) < 13):
        raise InputError(f"{quoted(token.text)} is not {what}", token.line)
    return int(token.text)


def split_rows(texts: Sequence[str]) -> list[list[str]]:
    """Tokens of one character need nothing between them."""
    if delimiter := delimiter_of(texts):
        table = [fields(text, delimiter) for text in texts]
        if not any(" " in token for row in table for token in row):
            return [list(map(_text, row)) for row in table]
    words = [_words(text) for text in texts]
    return words if any(len(row) > 1 for row in words) else [list("".join(row)) for row in words]


def _words(text: str) -> list[str]:
    return re.findall(r'[^\s,;"]+', text)


def _text(value: Any) -> str:
    """A program that has gaps in a table may write its whole numbers as 3.0."""
    return "" if value is None else _WITH_A_POINT.sub(r"\1", str(value).strip())


def _json_rows(value: Any, key: str) -> list[Row]:
    rows = array(value, key)
    check_length([row for row in rows if isinstance(row, str | list)])
    if rows and all(isinstance(row, str) for row in rows):
        return [Row(None, tokens) for tokens in split_rows(rows)]
    return [Row(None, list(map(_text, array(row, key)))) for row in rows]


def _rows(lines: Sequence[Line]) -> list[Row]:
    table = split_rows([text for _, text in lines]) if lines else []
    for number, text in lines:
        if "-" in text and len(text.strip()) == 3 == len(table[0]):
            raise InputError(f"write {NO_CLUE} for - here, since a line --- parts puzzles", number)
    return [Row(number, tokens) for (number, _), tokens in zip(lines, table, strict=True)]


def _one_line_parted(lines: Sequence[Line]) -> Sequence[Line]:
    if len(lines) != 1:
        return lines
    return [(lines[0][0], text) for text in lines[0][1].split("/") if text.strip()]


def size_above(text: str, row: str) -> tuple[int, int] | None:
    """(height, width), if the text gives them, in either order, for a grid that starts so."""
    if size := _SIZE.fullmatch(text.strip(PADDING)):
        first, second = map(int, size.groups())
        width = len(split_rows([row])[0])
        if width != 2 and width in (first, second) and first and second:
            return first + second - width, width
    return None


def _grids_in(lines: Sequence[Line], most: int, slashes_part: bool) -> list[list[Row]]:
    """They are parted by blank lines, or each has as many rows as a size line above them says."""
    # A spreadsheet's row of empty fields is a row with no clue, so it stays.
    kept = [(index, line) for index, line in enumerate(lines) if line[1].strip(" ")]
    filled = [line for _, line in kept]
    if len(filled) < 2:
        return [_rows(_one_line_parted(filled) if slashes_part else filled)] * len(filled)
    if size := size_above(filled[0][1], filled[1][1]):
        body, height = filled[1:], size[0]
        if len(body) % height or len(body) > most * height:
            cause = f"this line says that the grid has {plural(height, 'row')}"
            raise InputError(f"{cause}, and {len(body)} follow; is one missing?", filled[0][0])
        return [_rows(body[start : start + height]) for start in range(0, len(body), height)]
    steps = [b[0] - a[0] for a, b in pairwise(kept)]
    starts = [index for index, step in enumerate(steps, 1) if step > min(steps)]
    if len(starts) >= max(most, 1):
        gap = (filled[starts[max(most, 1) - 1]][0] or 1) - 1
        raise InputError("this line is blank; put a line --- between puzzles", gap)
    return [_rows(filled[a:b]) for a, b in pairwise([0, *starts, len(filled)])]
