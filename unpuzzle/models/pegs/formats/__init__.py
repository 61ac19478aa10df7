"""The forms in which a peg solitaire problem is written, told apart by their content."""

import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from unpuzzle.base.errors import InputError, unknown_choice
from unpuzzle.base.phrases import quoted
from unpuzzle.models.pegs.formats import drawing, tatham
from unpuzzle.models.pegs.formats.boards import NAMED
from unpuzzle.models.pegs.puzzle import Hole, Puzzle, hole_named
from unpuzzle.text.documents import Document, Syntax
from unpuzzle.text.fields import array, required, string
from unpuzzle.text.table import PADDING
from unpuzzle.text.tatham import ONE_LINE, SAVE_LINE, game_id

_HEADING = re.compile(r"(start|goal|lattice)\s*(?::|$)\s*(.*)", re.I)
_COORDINATES = re.compile(r"([0-9]{1,3})\s*,\s*([0-9]{1,3})")
_WORD = re.compile(r"[^\W\d_]{2,}")


def _is_prose(line: str) -> bool:
    """A drawing has at most two letters, so a third makes it words."""
    return len(set("".join(_WORD.findall(line.lower())))) > 2


def _is_title(line: str) -> bool:
    mistyped_board = get_close_matches(line[:20], NAMED, cutoff=0.8)
    return _is_prose(line) and not (_HEADING.match(line) or SAVE_LINE.match(line) or mistyped_board)


SYNTAX = Syntax(
    re.compile(f"{ONE_LINE.pattern}|(?i:{'|'.join(NAMED)})$"), _is_title, comments=False
)


def read(
    document: Document,
    name: str,
    vacate: str | Hole | None = None,
    finish: str | Hole | None = None,
    peg: str | None = None,
) -> Puzzle:
    puzzle = replace(_as_written(document, peg), name=name)
    if vacate is not None:
        puzzle = replace(puzzle, start=puzzle.holes - {_hole(puzzle, vacate, "--vacate")})
    if finish == "any":
        return replace(puzzle, goal=None)
    if finish is not None:
        return replace(puzzle, goal=frozenset([_hole(puzzle, finish, "--finish")]))
    return puzzle


def _as_written(document: Document, peg: str | None) -> Puzzle:
    if document.data is not None:
        return _from_json(document.data, peg)
    if game := game_id(document.lines, "Pegs"):
        return tatham.read(game)
    lines = document.numbered()
    first = lines[0][1].strip(PADDING)
    if first.lower() in NAMED:
        return NAMED[first.lower()]
    if len(lines) == 1 and _is_prose(first):
        raise InputError(str(unknown_choice("board", first, NAMED)))
    shapes = [[len(row) for row in rows] for rows in document.paragraphs()]
    if len(shapes) > 1 and len(shapes[0]) > 2 and all(shape == shapes[0] for shape in shapes):
        raise InputError("this looks like several boards; put `goal:` or a line --- between them")
    return _from_text(lines, peg)


def _from_text(lines: list[tuple[int, str]], peg: str | None) -> Puzzle:
    lattice = "square"
    blocks: dict[str, drawing.Rows] = {"start": []}
    rows = blocks["start"]
    for number, line in lines:
        heading = _HEADING.fullmatch(line.strip(PADDING))
        if heading is None:
            rows.append((number, line))
            continue
        word, value = heading[1].lower(), heading[2].strip(PADDING).lower()
        if word == "lattice":
            lattice = value
        elif blocks.get(word):
            raise InputError(f"this is a second {word}; put a line --- between puzzles", number)
        elif value not in ("", "any"):
            raise InputError(f"draw the {word} on the lines below this one", number)
        elif not value:
            rows = blocks[word] = []
    if blocks.get("goal") == []:
        raise InputError("no goal is drawn under `goal:`", lines[-1][0])
    return drawing.read(blocks["start"], blocks.get("goal"), lattice, peg, dedent=True)


def _from_json(data: Mapping[str, Any], peg: str | None) -> Puzzle:
    def rows(key: str) -> drawing.Rows:
        return [(None, string(row, key)) for row in array(required(data, key), key)]

    lattice = string(data.get("lattice") or "square", "lattice").strip().lower()
    goal = None if data.get("goal") is None else rows("goal")
    return drawing.read(rows("start"), goal, lattice, peg, dedent=False)


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    goal = None if puzzle.goal is None else drawing.write(puzzle, puzzle.goal)
    start = drawing.write(puzzle, puzzle.start)
    return {"id": puzzle.name, "lattice": puzzle.lattice, "start": start, "goal": goal}


def to_text(puzzle: Puzzle) -> str:
    data = to_json(puzzle)
    lines = [f"title: {puzzle.name}"] + ["lattice: triangle"] * (puzzle.lattice == "triangle")
    return "\n".join(lines + data["start"] + (["goal:", *data["goal"]] if data["goal"] else []))


def _hole(puzzle: Puzzle, place: str | Hole, flag: str) -> Hole:
    hole = hole_named(place.strip()) if isinstance(place, str) else place
    if isinstance(place, str) and (numbers := _COORDINATES.fullmatch(place.strip())):
        hole = int(numbers[1]) - 1, int(numbers[2]) - 1
    if hole is None or hole not in puzzle.holes:
        raise InputError(
            f"{flag} {quoted(place)} is not a hole of the board; "
            "give a name such as d4, or a row and a column from 1 such as 4,4"
        )
    return hole
