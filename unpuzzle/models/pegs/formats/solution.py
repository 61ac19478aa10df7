"""Reads moves: what `solve` printed, as text or JSON, or what a person wrote in any notation."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.pegs.check import broken_rule
from unpuzzle.models.pegs.formats.notations import Notation, notations
from unpuzzle.models.pegs.puzzle import Hole, Jump, Plan, Puzzle, hole_named, name_of
from unpuzzle.text.blocks import Rows
from unpuzzle.text.documents import STATUS_LINE, passed_over
from unpuzzle.text.fields import array, integer
from unpuzzle.text.solutions import json_solution, solution_lines

_HOLE = r"\b[a-z]{1,2}[0-9]{1,3}\b"
_DASH = r"\s*(?:-*>|=>|[-–—→:*]|to\b|over\b)\s*"
_MOVE = re.compile(rf"{_HOLE}(?:{_DASH}{_HOLE})+", re.I)
#: As in d2d4, d2xd4 or 7x2.
_RUN_TOGETHER = re.compile(r"(?<=[0-9])x?(?=[a-z][0-9])|(?<=[0-9])x(?=[0-9])", re.I)
_STEP_NUMBER = re.compile(
    r"^[\sA-Za-z]*?(?<![A-Za-z])[0-9]+[.:)](?=\s|[a-z(])|(?<!\S)[0-9]+\.(?=\s)"
)
#: Headings in what `solve` prints, after which the first solution's moves are over.
_END = re.compile(r"Variant 2\b|Positions$")
NO_MOVES = "No jump is needed"
_HOW = "write each like d2-d4, with the column's letter and the row's number from the top left"


class _Reading(NamedTuple):
    plan: Plan
    is_ours: bool = True
    #: The line of each jump.
    lines: Sequence[int] = ()
    unread: Sequence[tuple[int, str]] = ()


def read(puzzle: Puzzle, lines: Sequence[str]) -> Plan:
    """The notation is the one under which most of the moves are jumps. Ours wins a tie."""
    readings: list[_Reading] = []
    errors: list[InputError] = []
    try:
        jumps = json_solution(lines, "jumps")
    except InputError:
        if lines and "".join(lines).lstrip().startswith("{"):
            raise
        jumps = None  # Lines such as [1, 2] -> [1, 0].
    if jumps is None:
        rows = _move_lines(lines)
    else:
        rows = [(1, json.dumps(jump).replace('"', "")) for jump in array(jumps, "jumps")]
        try:
            plan = Plan.of(Jump(*map(_hole, array(jump, "jumps", 2))) for jump in jumps)
            readings.append(_Reading(plan))
        except InputError as error:
            errors.append(InputError(f"{error.cause}; a jump looks like [[1, 3], [3, 3]]"))
    if not rows and (readings or any(line.startswith(NO_MOVES) for line in lines)):
        return Plan(())
    for notation in notations(puzzle):
        if readings and not broken_rule(puzzle, readings[-1].plan):
            break
        try:
            readings += filter(None, [_reading(rows, notation)])
        except InputError as error:
            errors += [error] * notation.is_ours
    best = max(readings, key=lambda reading: _merit(puzzle, reading.plan), default=None)
    if best is None or _is_a_guess(puzzle, best):
        raise errors[0] if errors else InputError(f"no moves can be read here; {_HOW}")
    _check_nothing_is_missed(puzzle, best)
    return best.plan


def _is_a_guess(puzzle: Puzzle, reading: _Reading) -> bool:
    """Almost any numbers are holes in some notation. One that is not ours must give jumps."""
    jumps = reading.plan.jumps
    possible = sum(map(set(puzzle.jumps).__contains__, jumps))
    is_borne_out = 2 * possible >= len(jumps) and (possible > 1 or _legal(puzzle, reading.plan))
    return not (reading.is_ours or is_borne_out)


def _check_nothing_is_missed(puzzle: Puzzle, reading: _Reading) -> None:
    """A line that was not read may be the very move for want of which the rest go wrong."""
    if not reading.unread or not broken_rule(puzzle, reading.plan):
        return
    legal, lines = _legal(puzzle, reading.plan), [*reading.lines, math.inf]
    for number, text in reading.unread:
        is_title = legal and number < lines[0]
        if number < lines[legal] and not is_title:
            cause = f"{quoted(text.strip())} cannot be read as a move"
            raise InputError(f"{cause}; {_HOW}, or put # before a remark", number)


def _move_lines(lines: Sequence[str]) -> Rows:
    is_printed, rows = any(map(STATUS_LINE.match, lines)), []
    for number, line in solution_lines(lines):
        if _END.match(line):
            break
        is_planners = line.lstrip().startswith(("(lift-last-peg", "; cost"))
        if not is_planners and (_MOVE.search(line) or not is_printed):
            rows.append((number, _RUN_TOGETHER.sub("-", _STEP_NUMBER.sub(" ", line))))
    return rows


def _legal(puzzle: Puzzle, plan: Plan) -> int:
    """How many jumps can be made before the first that cannot."""
    possible, pegs = set(puzzle.jumps), puzzle.start
    for made, jump in enumerate(plan.jumps):
        if jump not in possible or pegs & {*jump.holes} != {jump.source, jump.over}:
            return made
        pegs = pegs.symmetric_difference(jump.holes)
    return len(plan.jumps)


def _merit(puzzle: Puzzle, plan: Plan) -> tuple[bool, int]:
    possible = sum(map(set(puzzle.jumps).__contains__, plan.jumps))
    return not broken_rule(puzzle, plan), _legal(puzzle, plan) + possible


def _reading(rows: Rows, notation: Notation) -> _Reading | None:
    jumps: list[Jump] = []
    lines: list[int] = []
    unread, example = [], None
    for number, line in rows:
        moves = list(_moves(notation.rename(line), number))
        if moves:
            example = example or notation.pattern.search(line)
        else:
            unread.append((number, line))
        jumps += (jump for holes in moves for jump in _jumps(holes))
        lines += [number] * (len(jumps) - len(lines))
    if not jumps or not example:
        return None
    notes = passed_over(unread)
    if not notation.is_ours:
        meaning = f"{example[0].strip()} is {notation.rename(example[0]).strip()}"
        notes.insert(0, f"the holes are read {notation.description}, so {meaning}")
    return _Reading(replace(Plan.of(jumps), notes=(*notes,)), notation.is_ours, lines, unread)


def _moves(line: str, number: int) -> Iterator[list[Hole]]:
    moves = _MOVE.findall(line)
    loose = re.findall(_HOLE, _MOVE.sub(" ", line), re.I)
    if loose and (moves or len(loose) == 1):
        raise InputError(f"{quoted(loose[0])} is not part of a move such as d2-d4", number)
    if (moves or loose) and (stray := re.search(r"[0-9]+", re.sub(_HOLE, "", line, flags=re.I))):
        raise InputError(f"{quoted(stray[0])} is not part of a move such as d2-d4", number)
    # Holes without dashes are one move, to the end of the line or of their brackets.
    for move in moves or re.split(r"[)\]]\s*,?\s*[(\[]", line) * bool(loose):
        if len(holes := list(filter(None, map(hole_named, re.findall(_HOLE, move, re.I))))) == 1:
            raise InputError(
                f"{quoted(name_of(holes[0]))} is not part of a move such as d2-d4", number
            )
        yield holes


def _jumps(holes: list[Hole]) -> list[Jump]:
    """Three holes in a row are one jump, with the hole that it passes over."""
    if len(holes) == 3:
        jump = Jump(holes[0], holes[2])
        if jump.over == holes[1] and max(abs(a - b) for a, b in zip(*jump, strict=True)) == 2:
            return [jump]
    return [Jump(*pair) for pair in pairwise(holes)]


def _hole(value: Any) -> Hole:
    row, col = (integer(number, "jumps") for number in array(value, "jumps", 2))
    if min(row, col) < 0:
        raise InputError('"jumps" holds a negative coordinate')
    return row, col
