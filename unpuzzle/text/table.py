"""Lines that may be a spreadsheet's: fields between tabs, commas or semicolons."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from unpuzzle.base.errors import InputError

DELIMITERS = "\t,;"
#: What a spreadsheet puts around a line that holds one value, or none.
PADDING = DELIMITERS + ' "'

_OPEN = ' *"(?:[^"]|"")*+'
_CELL = f'(?:{_OPEN}" *|[^{DELIMITERS}"]*+)'
_RECORD = re.compile(f"(?:{_CELL}[{DELIMITERS}])*+{_CELL}")
_OPENS_A_CELL = re.compile(f"(?:{_CELL}[{DELIMITERS}])*+{_OPEN}")
#: A quote that stays open for longer is a stray one.
_MAX_BREAKS = 20


def records(lines: Iterable[str], first: int = 1) -> Iterator[tuple[int, str]]:
    """Numbered lines, where those that a quoted cell spans are one, with a space for each break."""
    held: list[tuple[int, str]] = []
    for row in enumerate(lines, first):
        if not held and not (row[1].count('"') % 2 and _OPENS_A_CELL.fullmatch(row[1])):
            yield row
            continue
        held.append(row)
        record = " ".join(text for _, text in held)
        if _OPENS_A_CELL.fullmatch(record) and len(held) <= _MAX_BREAKS:
            continue
        yield from [(held[0][0], record)] if _RECORD.fullmatch(record) else held
        held = []
    yield from held


def delimiter_of(lines: Sequence[str]) -> str | None:
    """The delimiter that stands between the fields of most lines, if there is one."""
    inner = [line.strip() for line in lines]
    uses = {delimiter: sum(delimiter in line for line in inner) for delimiter in DELIMITERS}
    best = max(uses, key=uses.__getitem__)
    return best if uses[best] * 2 >= max(len(lines), 1) else None


def fields(line: str, delimiter: str) -> list[str]:
    """One line's fields, unquoted and trimmed."""
    try:
        row = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error as error:
        raise InputError(f"a line cannot be split into cells: {error}") from None
    return [field.strip() for field in row]


def csv_text(records: Sequence[Mapping[str, object]]) -> str:
    """A table with a heading. Text that a spreadsheet would run as a formula is marked as text."""

    def inert(value: object) -> object:
        is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if is_formula else value

    text = io.StringIO()
    csv.writer(text).writerows([records[0], *(map(inert, row.values()) for row in records)])
    return text.getvalue()
