"""The shape of a drawing: its rows, its paragraphs, and drawings that stand side by side."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from unpuzzle.text.table import PADDING, delimiter_of

#: Each line with its number in the file.
Rows = list[tuple[int, str]]


def paragraphs(lines: Rows, notes: list[str]) -> list[Rows]:
    """The runs of rows between blank lines. Double spacing makes one run.

    Within a table a line of empty fields is a row, since a spreadsheet has no blank lines.
    """
    filled = [index for index, (_, text) in enumerate(lines) if text.strip(PADDING)]
    if len(filled) < 2 or (all(b - a > 1 for a, b in pairwise(filled)) and len(filled) > 2):
        return [[lines[index] for index in filled]] * bool(filled)
    inner = lines[filled[0] : filled[-1] + 1]
    delimiter = delimiter_of([lines[index][1] for index in filled])
    runs = groupby(
        inner, lambda row: bool(row[1].strip(PADDING) or (delimiter and delimiter in row[1]))
    )
    found = [list(run) for is_row, run in runs if is_row]
    if empty := [number for run in found for number, text in run if not text.strip(PADDING)]:
        notes.append(f"line {empty[0]} has only empty fields, and is read as a row")
    return found


def cut_at(rows: Rows, starts: Sequence[int]) -> list[Rows]:
    """The drawings that begin at these columns, each without the blank lines under it."""
    bounds = pairwise([0, *starts[1:], max(len(text) for _, text in rows)])
    blocks = [[(number, text[a:b].rstrip()) for number, text in rows] for a, b in bounds]
    for block in blocks:
        while block and not block[-1][1]:
            block.pop()
    return blocks


def starts_after_gaps(rows: Rows, gap: int) -> list[int]:
    """The columns at which text begins after this many that are blank in every row."""
    width = max(len(text) for _, text in rows)
    columns = zip(*(text.ljust(width) for _, text in rows), strict=True)
    profile = "".join(" " if set(column) == {" "} else "x" for column in columns)
    return [0, *(match.end() for match in re.finditer(f"x {{{gap},}}(?=x)", profile))]
