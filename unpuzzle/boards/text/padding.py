"""The empty rows and columns that a spreadsheet may leave round a grid."""

from collections.abc import Sequence

from unpuzzle.text.table import PADDING, delimiter_of, fields

#: Text and its line number, if it has one.
Line = tuple[int | None, str]


def unpadded(lines: Sequence[Line], notes: list[str]) -> Sequence[Line]:
    """They are dropped if no cell is an empty field. Otherwise they may be part of the grid."""
    if not (delimiter := delimiter_of([text for _, text in lines if text.strip(" ")])):
        return lines
    table = [fields(text, delimiter) for _, text in lines]
    used = [c for row in table for c, field in enumerate(row) if field]
    if len(set(used)) < 2:
        return lines
    inner = [row[min(used) : max(used) + 1] if any(row) else [] for row in table]
    has_empty_cells = any("" in row for row in inner) or sum(map(bool, inner)) < 2
    if not has_empty_cells or any("." in row for row in inner):
        return [(n, "\t".join(row)) for (n, _), row in zip(lines, inner, strict=True)]
    rows = [row for row in table if row]
    if not (any(rows[0]) and any(rows[-1])) or max(used) - min(used) + 1 < len(rows[0]):
        notes.append("rows and columns of empty fields are read as part of the grid")
    return lines


def trimmed_to(lines: Sequence[Line], height: int, width: int) -> Sequence[Line]:
    """Where the size is known, and they lie on one side only."""
    lines = [line for line in lines if line[1].strip(" ")]
    if not (delimiter := delimiter_of([text for _, text in lines])):
        return lines
    lines = lines[_kept([bool(text.strip(PADDING)) for _, text in lines], height)]
    table = [fields(text, delimiter) for _, text in lines]
    if len(set(map(len, table))) != 1:
        return lines
    columns = _kept(list(map(any, zip(*table, strict=True))), width)
    return [(n, ",".join(row[columns])) for (n, _), row in zip(lines, table, strict=True)]


def _kept(are_used: list[bool], count: int) -> slice:
    spans = [slice(start, start + count) for start in range(len(are_used) - count + 1)]
    whole = [span for span in spans if sum(are_used[span]) == sum(are_used)]
    return whole[0] if len(whole) == 1 else slice(None)
