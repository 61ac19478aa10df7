"""A position as rows of symbols: which symbol stands at which place."""

import math
import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.models.pegs.puzzle import LATTICES, MAX_HOLES, Hole, Position, Puzzle
from unpuzzle.text.table import delimiter_of, fields

#: Each row's line number, if it has one, and its text.
Rows = Sequence[tuple[int | None, str]]
Symbols = dict[Hole, str]
#: A row's symbols by their fields, or by the columns of their last characters.
Marks = dict[int, str]

NO_HOLE = "#"
PEGS, EMPTIES = set("x*1●•p@"), set(".0○·_-h")
KNOWN = {*PEGS, *EMPTIES, *"o#2~", "-1"}
FOR_A_GOAL = ". If a symbol marks where the last peg ends, name that hole with --finish instead"


def lattice_named(name: str) -> str:
    if (lattice := name.strip().lower()) not in LATTICES:
        raise InputError(f"the lattice is square, triangle or hexagonal, not {quoted(name)}")
    return lattice


def places(rows: Rows, lattice: str, peg: str | None, dedent: bool) -> Symbols:
    marks, is_table = marks_in(rows)
    check_symbols(rows, marks, peg)
    return on_lattice(lattice, rows, marks, dedent, spaced=dedent and not is_table)


def on_lattice(lattice: str, rows: Rows, marks: list[Marks], dedent: bool, spaced: bool) -> Symbols:
    if lattice == "square":
        return on_a_square(marks, dedent, spaced)
    return (on_a_triangle if lattice == "triangle" else _staggered)(rows, marks)


def marks_in(rows: Rows) -> tuple[list[Marks], bool]:
    """Also says whether they are the fields of a table."""
    if len(rows) > MAX_HOLES + 2 or any(len(text) > 10 * MAX_HOLES for _, text in rows):
        raise InputError(f"the board is larger than the limit of {MAX_HOLES} holes")
    texts = [text for _, text in rows]
    if delimiter := delimiter_of([text for text in texts if text.strip()] or texts):
        table = [fields(text, delimiter) for text in texts]
    elif any("-1 " in text or " -1" in text for text in texts):
        table = [text.split() for text in texts]
    elif 0 < sum("\t" in text for text in texts) < len(texts):
        raise InputError(
            "some rows are indented with a tab, whose width is unknown; use spaces or #"
        )
    else:
        return [{c: s for c, s in enumerate(t.expandtabs()) if s.strip()} for t in texts], False
    return [{col: cell for col, cell in enumerate(row) if cell} for row in table], True


def check_symbols(rows: Rows, marks: list[Marks], peg: str | None) -> None:
    for (number, _), row in zip(rows, marks, strict=True):
        for symbol in row.values():
            if symbol.lower() not in KNOWN and (peg is None or len(symbol) > 1):
                cause = "is neither a peg (x), an empty hole (.) nor a place with no hole (#)"
                raise InputError(_advised(f"{quoted(symbol)} {cause}", marks), number)


def _advised(cause: str, marks: list[Marks]) -> Advised:
    """`--peg` helps only a board that is drawn in two symbols, neither of them a usual peg."""
    used = Counter(symbol.lower() for row in marks for symbol in row.values() if symbol != NO_HOLE)
    pegs, empties = ([s for s in used if s in usual] for usual in (PEGS, EMPTIES))
    if not pegs and len(used) < 3 and max(map(len, used)) == 1:
        likely = next(symbol for symbol, _ in used.most_common() if symbol not in empties)
        return Advised(cause, f"; say which is the peg, as in --peg {quoted(likely)}")
    if "o" in used:
        (empties if pegs else pegs).append("o")
    peg, empty = quoted([*pegs, "x"][0]), quoted([*empties, "."][0])
    mend = f"in its place write {peg} for a peg or {empty} for an empty hole"
    return Advised(f"{cause}; {mend}", FOR_A_GOAL)


def on_a_square(marks: list[Marks], dedent: bool, spaced: bool) -> Symbols:
    columns = {col for row in marks for col in row}
    left = min(columns, default=0) if dedent else 0
    gaps = [b - a for row in marks for a, b in pairwise(row)]
    pitch = math.gcd(*gaps) if spaced and gaps else 1
    if any((col - left) % pitch for col in columns):
        raise InputError(
            "the rows do not line up in columns; if they are staggered, add the line "
            "`lattice: triangle` or `lattice: hexagonal`, and otherwise write # where there is "
            "no hole"
        )
    return {(r, (c - left) // pitch): s for r, row in enumerate(marks) for c, s in row.items()}


def on_a_triangle(rows: Rows, marks: list[Marks]) -> Symbols:
    for index, ((number, _), row) in enumerate(zip(rows, marks, strict=True), 1):
        if len(row) != index:
            raise InputError(
                f"row {index} of a triangle has {plural(index, 'place')}, not {len(row)}; "
                "write # where there is no hole",
                number,
            )
    return {(r, c): s for r, row in enumerate(marks) for c, s in enumerate(row.values())}


def _staggered(rows: Rows, marks: list[Marks]) -> Symbols:
    """Each row is shifted from the last by half a hole, or an odd number of halves."""
    columns = [col for row in marks for col in row]
    left = min(columns, default=0)
    half = math.gcd(*(col - left for col in columns)) or 1
    gaps = [(b - a) // half for row in marks for a, b in pairwise(row)]
    halves = {(r, (c - left) // half): s for r, row in enumerate(marks) for c, s in row.items()}
    if sum(map(bool, marks)) == 1:
        halves = {(r, 2 * at // (math.gcd(*gaps) or 1)): s for (r, at), s in halves.items()}
    first = min((r + at for r, at in halves), default=0)
    top = next((r + at for r, at in halves), 0)
    if astray := [r for r, at in halves if (r + at - top) % 2]:
        raise InputError(
            "this row is not staggered; put a space between the holes, and shift each row from the "
            "last by one character",
            rows[astray[0]][0],
        )
    return {(r, (r + at - first) // 2): symbol for (r, at), symbol in halves.items()}


def _write_staggered(puzzle: Puzzle, position: Position) -> list[str]:
    height, width = (max(hole[axis] for hole in puzzle.holes) + 1 for axis in (0, 1))
    symbols = {hole: "x" if hole in position else "." for hole in puzzle.holes}
    # Spaces alone would lose a blank row, a blank first column, or how far apart holes are.
    spaces_do = (
        len({row for row, _ in symbols}) == height
        and any(col == 0 for _, col in symbols)
        and any((row, col + 1) in symbols for row, col in symbols)
    )
    filler = " " if spaces_do else NO_HOLE
    rows = (" ".join(symbols.get((r, c), filler) for c in range(width)) for r in range(height))
    text = "\n".join(" " * (height - 1 - r) + row.rstrip() for r, row in enumerate(rows))
    return textwrap.dedent(text).split("\n")


def headings(puzzle: Puzzle) -> list[str]:
    """The lines that say which jumps there are."""
    lattice = [f"lattice: {puzzle.lattice}"] * puzzle.is_staggered
    return lattice + ["diagonals: yes"] * puzzle.diagonals


def write(puzzle: Puzzle, position: Position) -> list[str]:
    if puzzle.lattice == "hexagonal":
        return _write_staggered(puzzle, position)
    rows, columns = ({hole[axis] for hole in puzzle.holes} for axis in (0, 1))
    triangle = puzzle.lattice == "triangle"
    side_by_side = any((row, col + 1) in puzzle.holes for row, col in puzzle.holes)
    # Spaces would be lost in a blank row, an indent, or what looks like a spaced drawing.
    spaces_do = not triangle and side_by_side and 0 in columns and len(rows) == max(rows) + 1
    symbols = {hole: "x" if hole in position else "." for hole in puzzle.holes}
    return [
        "".join(
            symbols.get((row, col), " " if spaces_do else NO_HOLE)
            for col in range((row if triangle else max(columns)) + 1)
        ).rstrip()
        for row in range(max(rows) + 1)
    ]
