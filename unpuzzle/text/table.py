"""Lines that may be a spreadsheet's: fields between tabs, commas or semicolons."""

import csv
import io
from collections.abc import Mapping, Sequence

from unpuzzle.base.errors import InputError

DELIMITERS = "\t,;"
#: What a spreadsheet puts around a line that holds one value, or none.
PADDING = DELIMITERS + ' "'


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
