"""Reads moves: what `solve` printed, as text or JSON, or what a person wrote in any notation."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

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


def read(puzzle: Puzzle, lines: Sequence[str]) -> Plan:
    """The notation is the one under which most of the moves are jumps. Ours wins a tie."""
    plans: list[Plan] = []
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
            plans.append(Plan.of(Jump(*map(_hole, array(jump, "jumps", 2))) for jump in jumps))
        except InputError as error:
            errors.append(error)
    if not rows and (plans or any(line.startswith(NO_MOVES) for line in lines)):
        return Plan(())
    for notation in notations(puzzle):
        if plans and not broken_rule(puzzle, plans[-1]):
            break
        try:
            plans += filter(None, [_plan(rows, notation)])
        except InputError as error:
            errors += [error] * notation.is_ours
    best = max(plans, key=lambda plan: _merit(puzzle, plan), default=None)
    # Under a notation that is not ours and gives no jump at all, a verdict would be a guess.
    if best is None or (errors and best.notes and not _merit(puzzle, best)[1]):
        raise errors[0] if errors else InputError("there are no moves here; write them like d2-d4")
    return best


def _move_lines(lines: Sequence[str]) -> Rows:
    is_printed, rows = any(map(STATUS_LINE.match, lines)), []
    for number, line in solution_lines(lines):
        if _END.match(line):
            break
        is_planners = line.lstrip().startswith(("(lift-last-peg", "; cost"))
        if not is_planners and (_MOVE.search(line) or not is_printed):
            rows.append((number, _RUN_TOGETHER.sub("-", _STEP_NUMBER.sub(" ", line))))
    return rows


def _merit(puzzle: Puzzle, plan: Plan) -> tuple[bool, int]:
    possible = set(puzzle.jumps)
    legal, pegs = 0, puzzle.start
    for jump in plan.jumps:
        if jump not in possible or pegs & {*jump.holes} != {jump.source, jump.over}:
            break
        legal, pegs = legal + 1, pegs.symmetric_difference(jump.holes)
    return not broken_rule(puzzle, plan), legal + sum(jump in possible for jump in plan.jumps)


def _plan(rows: Rows, notation: Notation) -> Plan | None:
    jumps: list[Jump] = []
    unread, example = [], None
    for number, line in rows:
        moves = list(_moves(notation.rename(line), number))
        if moves:
            example = example or notation.pattern.search(line)
        else:
            unread.append((number, line))
        jumps += (jump for holes in moves for jump in _jumps(holes))
    if not jumps or not example:
        return None
    notes = passed_over(unread)
    if not notation.is_ours:
        meaning = f"{example[0].strip()} is {notation.rename(example[0]).strip()}"
        notes.insert(0, f"the holes are read {notation.description}, so {meaning}")
    return replace(Plan.of(jumps), notes=(*notes,))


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
            raise InputError(f"{quoted(name_of(holes[0]))} is not part of a move", number)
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
