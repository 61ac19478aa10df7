"""Reasons why a problem has no solution that need no search, the cheapest first. Each is raised."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from unpuzzle.base.phrases import plural
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.puzzle import Hole, Plan, Position, Puzzle, name_of
from unpuzzle.models.pegs.theory.position_class import PositionClass, goals

Weights = Mapping[Hole, int]

_UNBALANCED = (
    "the state equation has no solution in whole numbers: however often each jump is made, "
    "and in whatever order, the pegs that enter and leave the holes do not add up to the goal"
)


class Refuted(Exception):
    """Ends the work on a problem, with the reason why it has no solution."""

    def __init__(self, proof: str, reason: str, **facts: Any) -> None:
        self.outcome = Outcome[Plan](Status.UNSOLVABLE, (), reason, {"proof": proof, **facts})


def at_sight(puzzle: Puzzle) -> None:
    _by_counting(puzzle)
    _by_position_class(puzzle)


def by_programming(puzzle: Puzzle, run: Run) -> None:
    """These need OR-Tools. Without it the search finds the same verdict, only later."""
    if find_spec("ortools") is None:
        return
    with run.paused():
        from unpuzzle.models.pegs.theory.programs import balance, find_pagoda
    before, ends = run.seconds, goals(puzzle)
    try:
        if (weights := find_pagoda(puzzle, ends, run)) and is_pagoda_proof(puzzle, ends, weights):
            raise _by_pagoda(puzzle, ends, weights)
        if balance(puzzle, run).is_possible is False:
            raise Refuted("state equation", _UNBALANCED)
    finally:
        run.count(proof_seconds=run.seconds - before)


def _by_counting(puzzle: Puzzle) -> None:
    if puzzle.goal == frozenset():
        raise Refuted("peg count", "the goal has no peg, and every jump leaves one")
    if puzzle.length <= 0:
        pegs = plural(len(puzzle.start), "peg")
        raise Refuted("peg count", f"every jump takes a peg, and the start has only {pegs}")


def _by_position_class(puzzle: Puzzle) -> None:
    reachable = PositionClass(puzzle)
    holes = reachable.last_holes()
    if holes if puzzle.goal is None else puzzle.goal in reachable:
        return
    goal = "every single peg is" if puzzle.goal is None else "the goal is"
    reason = f"no jump changes the position class, and {goal} in another class than the start"
    if puzzle.goal is not None:
        names = ", ".join(map(name_of, holes))
        reason += f"; a last peg could stand {f'only at {names}' if holes else 'nowhere'}"
    raise Refuted("position class", reason, last_holes=[list(hole) for hole in holes])


def _by_pagoda(puzzle: Puzzle, ends: list[Position], weights: Weights) -> Refuted:
    start, goal = _total(weights, puzzle.start), min(_total(weights, end) for end in ends)
    what = "the goal" if puzzle.goal else "any last peg in the start's position class at least"
    reason = (
        "the weights on the board are a pagoda function: no jump raises the pegs' total, "
        f"yet the start weighs {start} and {what} {goal}"
    )
    return Refuted("pagoda", reason, pagoda=[[*hole, w] for hole, w in sorted(weights.items())])


def is_pagoda_proof(puzzle: Puzzle, ends: list[Position], weights: Weights) -> bool:
    """Checked in integers, so the proof owes nothing to the LP solver's rounding."""
    never_rises = all(
        weights[jump.source] + weights[jump.over] >= weights[jump.target] for jump in puzzle.jumps
    )
    return never_rises and all(_total(weights, puzzle.start) < _total(weights, end) for end in ends)


def _total(weights: Weights, position: Position) -> int:
    return sum(weights[hole] for hole in position)
