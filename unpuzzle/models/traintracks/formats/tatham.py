"""Simon Tatham's Tracks: a game ID, a URL that holds one, or a save file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.boards.lattice import Cell, Pair, check_size
from unpuzzle.models.traintracks.formats.limits import check_newspaper_layout
from unpuzzle.models.traintracks.progress import beyond_what_is_known
from unpuzzle.models.traintracks.puzzle import GLYPHS, MAX_SIDE, SIDES, End, Piece, Puzzle, edge_at
from unpuzzle.text import tatham

_BITS = {"N": 2, "S": 8, "E": 1, "W": 4}
_DIGITS = {piece: f"{_BITS[piece[0]] + _BITS[piece[1]]:X}" for piece in GLYPHS}
_PIECES = {digit: piece for piece, digit in _DIGITS.items()}
_SIDES = {"U": "N", "D": "S", "R": "E", "L": "W"}
_STEP = re.compile(r"([TtNn])([SUDLR])([0-9]{1,9}),([0-9]{1,9})")
_COUNT = re.compile(r"(S?)([0-9]{1,9})")


def read(game: tatham.GameId, name: str) -> Puzzle:
    width, height, description, moves = game
    check_size(height, width, MAX_SIDE)
    cells, *clues = description.split(",")
    if len(clues) != width + height:
        raise InputError(f"the ID has {len(clues)} counts, and its grid needs {width + height}")
    cols, exit_column = _counts(clues[:width], "column")
    rows, entrance_row = _counts(clues[width:], "row")
    ends = End((entrance_row, 0), "W"), End((height - 1, exit_column), "S")
    puzzle = Puzzle(cols, rows, ends, _pieces(cells, width, height), name=name)
    return _played(puzzle, moves) if moves else puzzle


def _played(puzzle: Puzzle, moves: Sequence[str]) -> Puzzle:
    """A move sets or clears flags: track (T) or none (N), on a square or on one of its sides."""
    flags: dict[str, set[Cell | Pair]] = {"T": set(), "N": set()}
    for step in (step for move in moves for step in move.split(";") if step not in ("", "S")):
        if (
            not (match := _STEP.fullmatch(step))
            or (cell := (int(match[4]), int(match[3]))) not in puzzle
        ):
            raise InputError(f"{quoted(step)} in the save file is no move of this game")
        where = cell if match[2] == "S" else edge_at(cell, _SIDES[match[2]])
        flagged = flags[match[1].upper()]
        (flagged.add if match[1].isupper() else flagged.discard)(where)
    printed = (edge_at(cell, side) for cell, piece in puzzle.given.items() for side in piece)
    laid, marks = flags["T"].union(printed), {}
    for cell in puzzle.cells:
        sides = "".join(side for side in SIDES if edge_at(cell, side) in laid)
        if mark := sides or ("track" if cell in flags["T"] else "empty" * (cell in flags["N"])):
            marks[cell] = mark
    notes = [f"the game so far, {plural(len(moves), 'move')}, is the player's progress and no clue"]
    if crossed := flags["N"].difference(puzzle.cells):
        notes.append(f"crosses on the sides of cells are left out: {len(crossed)}")
    return replace(puzzle, progress=beyond_what_is_known(puzzle.marks, marks), remarks=(*notes,))


def _counts(clues: Sequence[str], line: str) -> tuple[tuple[int, ...], int]:
    counts, marked = [], []
    for index, clue in enumerate(clues):
        if not (match := _COUNT.fullmatch(clue.strip())):
            raise InputError(f"{quoted(clue)} in the ID is not a count")
        counts.append(int(match[2]))
        if match[1]:
            marked.append(index)
    if len(marked) != 1:
        raise InputError(f"the ID marks {plural(len(marked), line)} with S, and must mark one")
    return tuple(counts), marked[0]


def _pieces(text: str, width: int, height: int) -> dict[Cell, Piece]:
    given, index = {}, 0
    for symbol in text:
        if symbol in _PIECES:
            given[divmod(index, width)] = _PIECES[symbol]
            index += 1
        elif "a" <= symbol <= "z":
            index += ord(symbol) - ord("a") + 1
        else:
            raise InputError(f"{quoted(symbol)} in the ID is neither a piece nor a run of cells")
        if index > width * height:
            raise InputError(f"the ID describes more than the {width * height} cells of its grid")
    if index < width * height:
        raise InputError(f"the ID describes {index} of the {width * height} cells of its grid")
    return given


def write(puzzle: Puzzle) -> str:
    a, b = check_newspaper_layout(puzzle, "a Tatham ID")
    if min(puzzle.width, puzzle.height) < 4:
        raise InputError("a Tatham ID needs at least 4 rows and 4 columns, or his game refuses it")
    cells = ""
    for is_given, run in groupby(puzzle.cells, puzzle.given.__contains__):
        if is_given:
            cells += "".join(_DIGITS[puzzle.given[cell]] for cell in run)
        else:
            full, rest = divmod(len(list(run)) - 1, 26)
            cells += "z" * full + chr(ord("a") + rest)
    cols = [f"{'S' * (c == b.cell[1])}{count}" for c, count in enumerate(puzzle.cols)]
    rows = [f"{'S' * (r == a.cell[0])}{count}" for r, count in enumerate(puzzle.rows)]
    return f"{puzzle.width}x{puzzle.height}:{','.join([cells, *cols, *rows])}"
