"""The forms in which a peg solitaire problem is written, told apart by their content."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from unpuzzle.base.errors import InputError, unknown_choice
from unpuzzle.base.phrases import quoted
from unpuzzle.models.pegs.formats import drawing, pddl, sheet, symbols, tatham
from unpuzzle.models.pegs.formats.boards import NAMED
from unpuzzle.models.pegs.puzzle import Hole, Puzzle, hole_named
from unpuzzle.text.documents import SEPARATOR, Document, Syntax
from unpuzzle.text.fields import array, flag, required, string, unused_keys
from unpuzzle.text.table import PADDING
from unpuzzle.text.tatham import ONE_LINE, SAVE_LINE, game_id

_COORDINATES = re.compile(r"([0-9]{1,3})\s*,\s*([0-9]{1,3})")
_NAME = re.compile(f"(?i:{'|'.join(NAMED)})$")


def _is_mistyped_name(line: str) -> bool:
    return bool(get_close_matches(line[:20], NAMED, cutoff=0.8))


def _is_title(line: str) -> bool:
    is_syntax = sheet.is_heading(line) or SAVE_LINE.match(line) or pddl.START.match(line)
    return sheet.is_prose(line) and not (is_syntax or _is_mistyped_name(line))


def _divided(document: Document) -> Document | None:
    """A line of dashes parts two boards, unless their rows are drawn with dashes too."""
    dashes = {line for line in document.lines if re.fullmatch("-{3,}", line.strip(PADDING))}
    rows = [line for line in document.lines if line not in dashes and not sheet.is_prose(line)]
    are_rows = any("-" in row.replace("->", "") for row in rows) and all(
        len(line) <= max(map(len, rows)) for line in dashes
    )
    if not dashes or are_rows or pddl.is_in(document.lines):
        return None
    return document._replace(lines=[SEPARATOR if t in dashes else t for t in document.lines])


FORMS = "grid", "json", "name", "tatham", "pddl"
SYNTAX = Syntax(
    re.compile(f"{ONE_LINE.pattern}|{_NAME.pattern}"),
    _is_title,
    comments=False,
    dash_rows=True,
    may_be_title=_NAME,
    is_mistyped=_is_mistyped_name,
    divide=_divided,
    uncommented=pddl.uncommented,
)


def read(
    document: Document,
    name: str,
    vacate: str | Hole | None = None,
    finish: str | Hole | None = None,
    peg: str | None = None,
    diagonals: bool = False,
) -> Puzzle:
    def as_asked(puzzle: Puzzle) -> Puzzle:
        if diagonals:
            puzzle = replace(puzzle, diagonals=True)
        if vacate is not None:
            puzzle = replace(puzzle, start=puzzle.holes - {_hole(puzzle, vacate, "--vacate")})
        if finish is None:
            return puzzle
        goal = None if finish == "any" else frozenset([_hole(puzzle, finish, "--finish")])
        return replace(puzzle, goal=goal)

    puzzle = as_asked(_as_written(document, peg))
    rivals = []
    for rival in puzzle.rivals:
        with suppress(InputError):
            rivals.append(rival._replace(puzzle=as_asked(rival.puzzle)))
    return replace(puzzle, name=name, rivals=(*rivals,))


def _as_written(document: Document, peg: str | None) -> Puzzle:
    if document.data is not None:
        return _from_json(document.data, peg)
    form, lines = document.form, document.numbered()
    first = lines[0][1].strip(PADDING)
    if form in (None, "tatham") and (game := game_id(document.lines, "Pegs")):
        return tatham.read(game)
    if form in (None, "pddl") and pddl.is_in(document.lines):
        return pddl.read(document.lines)
    if form in (None, "name") and len(lines) == 1 and (form or sheet.is_prose(first)):
        if first.lower() not in NAMED:
            raise InputError(str(unknown_choice("board", first, NAMED)))
        return NAMED[first.lower()]
    if form not in (None, "grid", "json"):
        raise InputError(f"{quoted(first)} is not in the form {form}, which --from names")
    return sheet.read(document, peg)


def _from_json(data: Mapping[str, Any], peg: str | None) -> Puzzle:
    def places(key: str) -> drawing.Symbols:
        rows = [(None, string(row, key)) for row in array(required(data, key), key)]
        return drawing.places(rows, lattice, peg, dedent=False)

    lattice = drawing.lattice_named(string(data.get("lattice") or "square", "lattice"))
    drawn = [places("start"), *([] if data.get("goal") is None else [places("goal")])]
    puzzle = symbols.puzzle_of(
        drawn, lattice, peg, unused_keys(data, "lattice diagonals start goal")
    )
    return replace(puzzle, diagonals=True, rivals=()) if flag(data, "diagonals") else puzzle


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    goal = None if puzzle.goal is None else drawing.write(puzzle, puzzle.goal)
    start = drawing.write(puzzle, puzzle.start)
    data = {"id": puzzle.name, "lattice": puzzle.lattice, "start": start, "goal": goal}
    return data | ({"diagonals": True} if puzzle.diagonals else {})


def to_text(puzzle: Puzzle) -> str:
    data = to_json(puzzle)
    lines = [f"title: {puzzle.name}", *drawing.headings(puzzle)]
    return "\n".join(lines + data["start"] + (["goal:", *data["goal"]] if data["goal"] else []))


def _hole(puzzle: Puzzle, place: str | Hole, option: str) -> Hole:
    hole = hole_named(place.strip()) if isinstance(place, str) else place
    if isinstance(place, str) and (numbers := _COORDINATES.fullmatch(place.strip())):
        hole = int(numbers[1]) - 1, int(numbers[2]) - 1
    if hole is None or hole not in puzzle.holes:
        raise InputError(
            f"{option} {quoted(place)} is not a hole of the board; "
            "give a name such as d4, or a row and a column from 1 such as 4,4"
        )
    return hole
