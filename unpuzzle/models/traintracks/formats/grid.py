"""Reads the grid form, the usual puzzle.txt. `draw` writes it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.boards.lattice import check_size
from unpuzzle.models.traintracks.formats import tokens
from unpuzzle.models.traintracks.formats.tokens import EMPTY, TRACK, UNKNOWN, Token
from unpuzzle.models.traintracks.puzzle import GLYPHS, MAX_SIDE, End, Puzzle, exits
from unpuzzle.text.documents import STATUS_LINE, passed_over

_NO_COUNT = "a column has no count; write ? if none is given"
_ONLY_COUNTS = re.compile(r'[\s,;"]*[0-9?][0-9?\s,;"]*')
_ROOM = 10 * MAX_SIDE


class TextLine(NamedTuple):
    number: int
    tokens: list[Token]

    @property
    def holds_only_counts(self) -> bool:
        return all(token.is_count for token in self.tokens)

    @property
    def holds_only_markers(self) -> bool:
        return all(token.is_marker for token in self.tokens)


class Row(NamedTuple):
    number: int
    cells: list[Token]
    pieces: int | None
    #: Each marker's letter and the side on which it stands.
    markers: list[tuple[str, str]]


def read(numbered: Sequence[tuple[int, str]], name: str) -> Puzzle:
    notes: list[str] = []
    numbers, texts = _without_footer(numbered, notes)
    table = tokens.delimited(texts)
    tokenised = table or [tokens.spaced(text) for text in texts]
    lines = [TextLine(number, line) for number, line in zip(numbers, tokenised, strict=True)]
    _check_symbols(lines)

    above, body, below = _margins(lines)
    header = _column_counts(above + below, body)
    if table and any(b.place - a.place > 1 for a, b in pairwise(header.tokens)):
        raise InputError(_NO_COUNT, header.number)
    rows = [_row(line, header, table is not None) for line in body]
    if table:
        notes += _about_blank_columns(header, body, rows)
    check_size(len(rows), len(header.tokens), MAX_SIDE)

    cells = {(r, c): t.cell for r, row in enumerate(rows) for c, t in enumerate(row.cells)}
    given = {cell: meaning for cell, meaning in cells.items() if meaning in GLYPHS}
    marked = sorted(_marked_ends(above, rows, below, table is not None))
    return Puzzle(
        cols=tuple(_count(token, header.number) for token in header.tokens),
        rows=tuple(row.pieces for row in rows),
        ends=_in_order(marked, exits(given, len(header.tokens), len(rows))),
        given=given,
        track=frozenset(cell for cell, meaning in cells.items() if meaning == TRACK),
        empty=frozenset(cell for cell, meaning in cells.items() if meaning == EMPTY),
        name=name,
        remarks=(*notes,),
    )


def has_column_counts(numbered: Sequence[tuple[int, str]]) -> bool:
    return len(numbered) > 1 and any(_ONLY_COUNTS.fullmatch(text) for _, text in numbered)


def _about_blank_columns(header: TextLine, body: list[TextLine], rows: list[Row]) -> list[str]:
    """A table's empty column next to the row counts may be a gap, or a column with no count."""
    used = {token.place for line in (header, *body) for token in line.tokens}
    counts = {token.place for line in (header, *body) for token in line.tokens if token.is_count}
    if used.issuperset(range(min(counts), max(counts))):
        return []
    cols, pieces = [_count(t, header.number) for t in header.tokens], [row.pieces for row in rows]
    if None in cols + pieces or sum(filter(None, cols)) != sum(filter(None, pieces)):
        raise InputError(f"{_NO_COUNT}, or take the empty column out", header.number)
    return ["the table's empty column is passed over, since the counts add up without it"]


def _without_footer(
    numbered: Sequence[tuple[int, str]], notes: list[str]
) -> tuple[list[int], list[str]]:
    lines = list(takewhile(lambda line: not STATUS_LINE.match(line[1]), numbered))
    if len(lines) > _ROOM or any(len(text) > 10 * _ROOM for _, text in lines):
        raise InputError(f"the grid is larger than the limit of {MAX_SIDE}x{MAX_SIDE}")
    footer: list[tuple[int, str]] = []
    while lines and tokens.is_prose(lines[-1][1]):
        footer.insert(0, lines.pop())
    notes += passed_over(footer)
    if not lines:
        number, text = numbered[0] if numbered else (1, "")
        raise InputError(f"{quoted(text.strip())} does not begin a Train Tracks puzzle", number)
    for number, text in lines:
        if tokens.is_prose(text):
            raise InputError(
                f"{quoted(text.strip())} is not a row of the grid; put a line --- between puzzles",
                number,
            )
    return [number for number, _ in lines], [text for _, text in lines]


def _check_symbols(lines: list[TextLine]) -> None:
    for line in lines:
        if not line.tokens:
            raise InputError("this line has no cells or counts; take it out", line.number)
        for token in line.tokens:
            if token.is_only_progress or not (token.cell or token.is_count or token.is_marker):
                raise InputError(
                    Advised(
                        f"{quoted(token.text)} is not a cell; use . x + - |, a box character, "
                        "or two different compass letters such as NE",
                        ". Half a piece belongs in a hint's --progress" * token.is_only_progress,
                    ),
                    line.number,
                )


def _margins(lines: list[TextLine]) -> tuple[list[TextLine], list[TextLine], list[TextLine]]:
    """The lines above the rows, the rows, and the lines below them."""
    widest = max((len(line.tokens) for line in lines if line.holds_only_counts), default=0)

    def is_margin(line: TextLine) -> bool:
        # A lone count is a spreadsheet's row of blank cells, unless no line has more.
        return line.holds_only_markers or (
            line.holds_only_counts and len(line.tokens) > min(widest - 1, 1)
        )

    above = list(takewhile(is_margin, lines))
    below = list(takewhile(is_margin, reversed(lines[len(above) :])))[::-1]
    return above, lines[len(above) : len(lines) - len(below)], below


def _column_counts(margins: list[TextLine], body: list[TextLine]) -> TextLine:
    headers = [line for line in margins if line.holds_only_counts]
    if not headers:
        raise InputError("there is no line of column counts above or below the grid")
    if not body:
        raise InputError("there are column counts but no rows", headers[0].number)
    header, *others = headers
    for other in others:
        if [token.text for token in other.tokens] != [token.text for token in header.tokens]:
            raise InputError("this is a second, different line of column counts", other.number)

    widths = Counter(sum(bool(token.cell) for token in line.tokens) for line in body)
    width = widths.most_common(1)[0][0]
    digits = [
        Token(digit, token.place - len(token.text) + offset)
        for token in header.tokens
        for offset, digit in enumerate(token.text, 1)
    ]
    unseparated = len(digits) == digits[-1].place - digits[0].place + 1
    if unseparated and width > 1:
        return TextLine(header.number, digits)
    return header


def _row(line: TextLine, header: TextLine, delimited: bool) -> Row:
    found = [index for index, token in enumerate(line.tokens) if token.cell]
    places = [token.place for token in header.tokens]
    if delimited and len(found) < len(places):
        first, last = places[0], places[-1]
    elif found:
        first, last = line.tokens[found[0]].place, line.tokens[found[-1]].place
    else:
        raise InputError("this line has no cells; put a line --- between puzzles", line.number)
    cells = [token for token in line.tokens if first <= token.place <= last]
    margin = [token for token in line.tokens if not first <= token.place <= last]

    if delimited and len(found) < len(places) and {t.place for t in cells} <= set(places):
        typed = {token.place: token for token in cells}
        cells = [typed.get(place, Token(UNKNOWN, place)) for place in places]
    on_places = [token for token in cells if token.place in places]
    # A track that is drawn joined up has a line in the gaps between its cells.
    if len(on_places) == len(places) and all(
        token.cell == "EW" and places[0] < token.place < places[-1]
        for token in cells
        if token not in on_places
    ):
        cells = on_places
    if len(cells) != len(places) or any(token.cell for token in margin):
        raise InputError(
            f"this row has {plural(len(found), 'cell')}, "
            f"but line {header.number} has {plural(len(places), 'column count')}",
            line.number,
        )
    if stray := next((token for token in cells if not token.cell), None):
        raise InputError(f"{quoted(stray.text)} stands among the cells", line.number)

    counts = {_count(token, line.number) for token in margin if token.is_count}
    if len(counts) != 1:
        cause = "has two different counts" if counts else "has no count; write ? if none is given"
        raise InputError(f"this row {cause}", line.number)
    markers = [(t.text.upper(), "W" if t.place < first else "E") for t in margin if t.is_marker]
    return Row(line.number, cells, counts.pop(), markers)


def _count(token: Token, line: int) -> int | None:
    if len(token.text) > 9:
        raise InputError(f"{quoted(token.text)} is too long to be a count", line)
    return None if token.text == "?" else int(token.text)


def _marked_ends(
    above: list[TextLine], rows: list[Row], below: list[TextLine], delimited: bool
) -> Iterator[tuple[str, End]]:
    for r, row in enumerate(rows):
        for letter, side in row.markers:
            yield letter, End((r, 0 if side == "W" else len(row.cells) - 1), side)
    ragged = not delimited and len({row.cells[0].place for row in rows}) > 1
    for lines, r, side in (above, 0, "N"), (below, len(rows) - 1, "S"):
        for line in lines:
            for marker in line.tokens if line.holds_only_markers else ():
                if ragged and marker.place == 1 and rows[r].cells[0].cell in (UNKNOWN, TRACK):
                    cause = "the lines have lost their indents; line it up with its column"
                    raise InputError(
                        f"it is unclear where {marker.text} stands: {cause}", line.number
                    )
                column = _column_of(marker, rows[r].cells, delimited, line.number)
                yield marker.text.upper(), End((r, column), side)


def _column_of(marker: Token, cells: list[Token], delimited: bool, line: int) -> int:
    def distance(cell: Token) -> int:
        first = cell.place if delimited else cell.place - len(cell.text) + 1
        return max(first - marker.place, marker.place - cell.place, 0)

    distances = [distance(cell) for cell in cells]
    least = min(distances)
    pitch = min((b.place - a.place for a, b in pairwise(cells)), default=2)
    is_outside = not cells[0].place < marker.place < cells[-1].place
    if least and (delimited or (is_outside and least >= pitch)):
        raise InputError(f"{marker.text} is in line with no column; move it to one", line)
    column = distances.index(least)
    if distances.count(least) > 1:
        between = f"between columns {column + 1} and {column + 2}"
        raise InputError(f"{marker.text} stands {between}; move it in line with one", line)
    return column


def _in_order(marked: list[tuple[str, End]], pointing: list[End]) -> tuple[End, ...]:
    """A before B, and each end once, whether a letter or a piece shows it."""
    lettered = [end for _, end in marked]
    unlettered = [end for end in pointing if end not in lettered]
    only_b = [letter for letter, _ in marked] == ["B"]
    return tuple(unlettered + lettered if only_b else lettered + unlettered)
