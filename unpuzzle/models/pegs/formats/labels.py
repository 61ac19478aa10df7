"""A drawing as people make one: with the names of its rows and columns, or staggered."""

import re
from collections.abc import Sequence
from itertools import pairwise

from unpuzzle.base.errors import InputError
from unpuzzle.models.pegs.formats.drawing import (
    KNOWN,
    Marks,
    Rows,
    Symbols,
    check_symbols,
    marks_in,
    on_lattice,
    places,
)
from unpuzzle.models.pegs.puzzle import column_name


def read(rows: Rows, lattice: str | None, peg: str | None, notes: list[str]) -> tuple[Symbols, str]:
    """A drawing that may have labels, and its lattice, which may show from its shape."""
    if labelled := _labelled(rows, lattice, peg, notes):
        return labelled
    marks, is_table = marks_in(rows)
    is_stepped = len(marks) > 2 and [len(row) for row in marks] == list(range(1, len(marks) + 1))
    if (
        not lattice
        and is_stepped
        and not is_table
        and len({min(row) for row in marks}) == len(marks)
    ):
        starts = [min(row) for row in marks]
        if starts == sorted(starts, reverse=True) and max(marks[0]) < max(marks[-1]):
            notes.append("the rows are staggered, so the lattice is read as a triangle")
            lattice = "triangle"
    return places(rows, lattice or "square", peg, dedent=True), lattice or "square"


def _are_labels(texts: Sequence[str]) -> bool:
    """Numbers from 0 or 1, or letters from a, in either direction."""
    count = len(texts)
    runs = range(count), range(1, count + 1), map(column_name, range(count))
    written = [text.lower() for text in texts]
    return any(list(map(str, run)) in (written, written[::-1]) for run in runs)


def _labelled(
    rows: Rows, lattice: str | None, peg: str | None, notes: list[str]
) -> tuple[Symbols, str] | None:
    """A drawing with the names of its columns above or below it, or of its rows beside it."""
    marks, is_table = marks_in(rows)
    words = (
        marks
        if is_table
        else [{m.end() - 1: m[0] for m in re.finditer(r"\S+", t)} for _, t in rows]
    )
    heads = {i for i in (0, len(rows) - 1) if _is_header(words[i], len(rows))} if rows else set()
    # A lone number is the label of a row with no holes, if the other end has the longer header.
    heads -= {i for i in heads if len(words[i]) == 1 < max(len(words[j]) for j in heads)}
    body = [index for index in range(len(rows)) if index not in heads]
    header = (
        (words if _are_labels([*words[min(heads)].values()]) else marks)[min(heads)]
        if heads
        else {}
    )
    row_labels: list[str] = []
    for end in min, max:
        labels = [words[i][end(words[i])] if words[i] else "" for i in body]
        if (
            (len(body) > 2 or heads)
            and _are_labels(labels)
            and _stand_clear(labels, header, [end(words[i]) for i in body])
        ):
            row_labels = labels
            for i in body:
                last = end(words[i])
                first = last if is_table else last - len(words[i][last]) + 1
                marks[i] = {col: s for col, s in marks[i].items() if not first <= col <= last}
    # Without the rows' names, a header that could be a row of the board is one.
    if not body or not (
        row_labels or (len(header) > 1 + bool(peg) and set(header.values()) - KNOWN)
    ):
        return None
    rows, marks = [rows[i] for i in body], [marks[i] for i in body]
    check_symbols(rows, marks, peg)
    if [*header.values()][:1] != ["a"] or row_labels[:1] not in ([], ["1"]):
        notes.append("the labels are passed over: here the top left place is called a1")
    if not header:
        return on_lattice(lattice or "square", rows, marks, True, not is_table), lattice or "square"
    return _under(header, rows, marks, lattice)


def _is_header(words: Marks, lines: int) -> bool:
    texts = [*words.values()]
    return (
        lines > 1
        and bool(texts)
        and (
            _are_labels(texts) or (len(texts) == 1 and len(texts[0]) > 2 and _are_labels(texts[0]))
        )
    )


def _stand_clear(labels: list[str], header: Marks, columns: list[int]) -> bool:
    return bool(labels) and header.keys().isdisjoint(columns)


def _under(
    header: Marks, rows: Rows, marks: list[Marks], lattice: str | None
) -> tuple[Symbols, str]:
    """Each symbol by the label of its column. Staggered rows are each shifted by half."""
    index = {col: place for place, col in enumerate(header)}
    half = min((b - a for a, b in pairwise(header)), default=2) // 2
    for name in [lattice] if lattice else ["square", "triangle"]:
        slants = [half, 0] if name == "triangle" and lattice else [half * (name != "square")]
        for slant in slants:
            shifted = {
                (r, index.get(col - slant * (len(marks) - 1 - r), -1)): symbol
                for r, row in enumerate(marks)
                for col, symbol in row.items()
            }
            if all(0 <= c <= (r if name == "triangle" else c) for r, c in shifted):
                return shifted, name
    number = next((n for (n, _), row in zip(rows, marks, strict=True) if row.keys() - index), None)
    raise InputError(
        "this row does not line up with the labels; move it, or leave them out", number
    )
