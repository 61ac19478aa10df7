"""A position as rows of symbols."""

import math
from itertools import pairwise

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.models.pegs.puzzle import DIRECTIONS, MAX_HOLES, Hole, Position, Puzzle, name_of
from unpuzzle.text.table import delimiter_of, fields

#: Each row's line number, if it has one, and its text.
Rows = list[tuple[int | None, str]]

_NO_HOLE = "#"
_PEGS, _EMPTIES, _EITHER = set("x*1●•p@"), set(".0○·_-h"), {"o"}


def read(start: Rows, goal: Rows | None, lattice: str, peg: str | None, dedent: bool) -> Puzzle:
    if lattice not in DIRECTIONS:
        raise InputError(f"the lattice is square or triangle, not {quoted(lattice)}")
    drawn = [_symbols(rows, lattice, dedent, peg) for rows in (start, goal) if rows is not None]
    first, last = drawn[0], drawn[-1]
    if odd := first.keys() ^ last.keys():
        raise InputError(f"the start and the goal differ in shape: one has no {name_of(min(odd))}")
    pegs = _peg_symbols({symbol for symbols in drawn for symbol in symbols.values()}, peg)
    positions = [frozenset(hole for hole, s in symbols.items() if s in pegs) for symbols in drawn]
    return Puzzle(frozenset(first), positions[0], None if goal is None else positions[1], lattice)


def _symbols(rows: Rows, lattice: str, dedent: bool, peg: str | None) -> dict[Hole, str]:
    if len(rows) > MAX_HOLES or any(len(text) > 10 * MAX_HOLES for _, text in rows):
        raise InputError(f"the board is larger than the limit of {MAX_HOLES} holes")
    texts = [text.lower() for _, text in rows]
    delimiter = delimiter_of(texts)
    if not delimiter and 0 < sum("\t" in text for text in texts) < len(texts):
        raise InputError(
            "some rows are indented with a tab, whose width is unknown; use spaces or #"
        )
    cells = [fields(t, delimiter) if delimiter else list(t.expandtabs()) for t in texts]
    marks = [{col: cell for col, cell in enumerate(row) if cell.strip()} for row in cells]
    known = _PEGS | _EMPTIES | _EITHER | {_NO_HOLE}
    for (number, _), row in zip(rows, marks, strict=True):
        for symbol in row.values():
            if symbol not in known and (peg is None or len(symbol) > 1):
                cause = "is neither a peg (x), an empty hole (.) nor a place with no hole (#)"
                raise InputError(f"{quoted(symbol)} {cause}; leave out any labels", number)
    if lattice == "triangle":
        placed = _on_a_triangle(rows, marks)
    else:
        placed = _on_a_square(marks, dedent, spaced=dedent and not delimiter)
    return {hole: symbol for hole, symbol in placed.items() if symbol != _NO_HOLE}


def _on_a_square(marks: list[dict[int, str]], dedent: bool, spaced: bool) -> dict[Hole, str]:
    columns = {col for row in marks for col in row}
    left = min(columns, default=0) if dedent else 0
    gaps = [b - a for row in marks for a, b in pairwise(row)]
    pitch = math.gcd(*gaps) if spaced and gaps else 1
    if any((col - left) % pitch for col in columns):
        raise InputError(
            "the rows do not line up in columns; if this is a triangle, add the line "
            "`lattice: triangle`, and otherwise write # where there is no hole"
        )
    return {(r, (c - left) // pitch): s for r, row in enumerate(marks) for c, s in row.items()}


def _on_a_triangle(rows: Rows, marks: list[dict[int, str]]) -> dict[Hole, str]:
    for index, ((number, _), row) in enumerate(zip(rows, marks, strict=True), 1):
        if len(row) != index:
            raise InputError(
                f"row {index} of a triangle has {plural(index, 'place')}, not {len(row)}; "
                "write # where there is no hole",
                number,
            )
    return {(r, c): s for r, row in enumerate(marks) for c, s in enumerate(row.values())}


def _peg_symbols(symbols: set[str], peg: str | None) -> set[str]:
    listed = " and ".join(map(quoted, sorted(symbols)))
    if len(symbols) > 2:
        raise InputError(f"a board has two symbols, not {listed}; write # where there is no hole")
    if peg is not None:
        if len(symbols - {peg.lower()}) > 1:
            raise InputError(f"--peg is {quoted(peg)}, but the board has {listed}")
        return {peg.lower()}
    pegs, empties = symbols & _PEGS, symbols & _EMPTIES
    if len(pegs) > 1 or len(empties) > 1 or symbols == _EITHER:
        raise InputError(f"it is unclear which symbol is the peg, with {listed}; say with --peg")
    return pegs or symbols - empties


def write(puzzle: Puzzle, position: Position) -> list[str]:
    rows, columns = ({hole[axis] for hole in puzzle.holes} for axis in (0, 1))
    triangle = puzzle.lattice == "triangle"
    side_by_side = any((row, col + 1) in puzzle.holes for row, col in puzzle.holes)
    # Spaces would be lost in a blank row, an indent, or what looks like a spaced drawing.
    spaces_do = not triangle and side_by_side and 0 in columns and len(rows) == max(rows) + 1
    symbols = {hole: "x" if hole in position else "." for hole in puzzle.holes}
    return [
        "".join(
            symbols.get((row, col), " " if spaces_do else _NO_HOLE)
            for col in range((row if triangle else max(columns)) + 1)
        ).rstrip()
        for row in range(max(rows) + 1)
    ]
