"""Reads moves: what `solve` printed, as text or JSON, or what a person wrote."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.pegs.puzzle import Hole, Jump, Plan, hole_named, name_of
from unpuzzle.text.documents import json_solution, solution_lines
from unpuzzle.text.fields import array, integer

_HOLE = r"\b[a-z]{1,2}[0-9]{1,3}\b"
_DASH = r"\s*(?:->|[-–—>→:]|to\b)\s*"
_MOVE = re.compile(rf"{_HOLE}(?:{_DASH}{_HOLE})+", re.I)
#: As in d2d4 or d2xd4, and a hole as row,column.
_RUN_TOGETHER = re.compile(r"(?<=[0-9])x?(?=[a-z][0-9])", re.I)
_NUMBERED = re.compile(r"\b([1-9][0-9]{0,2}), ?([1-9][0-9]{0,2})\b(?!\.)")
#: A step of a planner's plan, which names the hole that is jumped over too.
_PLANNED = re.compile(rf"\(jump ({_HOLE}) {_HOLE} ({_HOLE}) ?\)", re.I)
#: Headings in what `solve` prints, after which the first solution's moves are over.
_END = re.compile(r"Variant 2\b|Positions$")
NO_MOVES = "No jump is needed"


def read(lines: Sequence[str]) -> Plan:
    if (jumps := json_solution(lines, "jumps")) is not None:
        return Plan.of(Jump(*map(_hole, array(jump, "jumps", 2))) for jump in array(jumps, "jumps"))
    found: list[Jump] = []
    for number, line in solution_lines(lines):
        if _END.match(line):
            break
        for move in _moves(line, number):
            found += (Jump(*pair) for pair in pairwise(filter(None, map(hole_named, move))))
    if not found and not any(line.startswith(NO_MOVES) for line in lines):
        raise InputError("there are no moves here; write them like d2-d4")
    return Plan.of(found)


def _moves(line: str, number: int) -> Iterator[list[str]]:
    if line.lstrip().startswith("(lift-last-peg"):
        return iter(())
    line = _PLANNED.sub(r"\1-\2", line)
    line = _RUN_TOGETHER.sub("-", line)
    line = _NUMBERED.sub(lambda hole: name_of((int(hole[1]) - 1, int(hole[2]) - 1)), line)
    moves = _MOVE.findall(line)
    loose = re.findall(_HOLE, _MOVE.sub(" ", line), re.I)
    if loose and (moves or len(loose) == 1):
        raise InputError(f"{quoted(loose[0])} is not part of a move such as d2-d4", number)
    # A line of holes without dashes is one move.
    return (re.findall(_HOLE, move, re.I) for move in moves or [line])


def _hole(value: Any) -> Hole:
    row, col = (integer(number, "jumps") for number in array(value, "jumps", 2))
    if min(row, col) < 0:
        raise InputError('"jumps" holds a negative coordinate')
    return row, col
