"""Reasons why a problem has no solution that need no search, the cheapest first."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from unpuzzle.base.phrases import plural
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.puzzle import Hole, Plan, Position, Puzzle, name_of
from unpuzzle.models.pegs.theory.position_class import PositionClass, goals
from unpuzzle.models.pegs.theory.state_equation import balance
from unpuzzle.solvers import linear

Weights = Mapping[Hole, int]


def refute(puzzle: Puzzle, run: Run) -> Outcome[Plan] | None:
    for proof in _by_counting, _by_position_class, _by_pagoda, _by_state_equation:
        if outcome := proof(puzzle, run):
            return outcome
    return None


def unsolvable(proof: str, reason: str, **facts: Any) -> Outcome[Plan]:
    return Outcome(Status.UNSOLVABLE, reason=reason, facts={"proof": proof, **facts})


def _by_counting(puzzle: Puzzle, run: Run) -> Outcome[Plan] | None:
    if puzzle.goal == frozenset():
        return unsolvable("peg count", "the goal has no peg, and every jump leaves one")
    if puzzle.length <= 0:
        pegs = plural(len(puzzle.start), "peg")
        return unsolvable("peg count", f"every jump takes a peg, and the start has only {pegs}")
    return None


def _by_position_class(puzzle: Puzzle, run: Run) -> Outcome[Plan] | None:
    reachable = PositionClass(puzzle)
    holes = reachable.last_holes()
    if holes if puzzle.goal is None else puzzle.goal in reachable:
        return None
    goal = "every single peg is" if puzzle.goal is None else "the goal is"
    reason = f"no jump changes the position class, and {goal} in another class than the start"
    if puzzle.goal is not None:
        names = ", ".join(map(name_of, holes))
        reason += f"; a last peg could stand {f'only at {names}' if holes else 'nowhere'}"
    return unsolvable("position class", reason, last_holes=[list(hole) for hole in holes])


def _by_pagoda(puzzle: Puzzle, run: Run) -> Outcome[Plan] | None:
    ends = goals(puzzle)
    weights = _find_pagoda(puzzle, ends, run)
    if weights is None or not is_pagoda_proof(puzzle, ends, weights):
        return None
    start, goal = _total(weights, puzzle.start), min(_total(weights, end) for end in ends)
    what = "the goal" if puzzle.goal else "any last peg in the start's position class at least"
    reason = (
        "the weights on the board are a pagoda function: no jump raises the pegs' total, "
        f"yet the start weighs {start} and {what} {goal}"
    )
    return unsolvable("pagoda", reason, pagoda=[[*hole, w] for hole, w in sorted(weights.items())])


def is_pagoda_proof(puzzle: Puzzle, ends: list[Position], weights: Weights) -> bool:
    """Checked in integers, so the proof owes nothing to the LP solver's rounding."""
    never_rises = all(
        weights[jump.source] + weights[jump.over] >= weights[jump.target] for jump in puzzle.jumps
    )
    return never_rises and all(_total(weights, puzzle.start) < _total(weights, end) for end in ends)


def _total(weights: Mapping[Hole, Any], position: Position) -> Any:
    return sum(weights[hole] for hole in position)


def _find_pagoda(puzzle: Puzzle, ends: list[Position], run: Run) -> Weights | None:
    program = linear.program(integer=False)
    parts = {hole: [program.NumVar(0, math.inf, "") for _ in "+-"] for hole in sorted(puzzle.holes)}
    weight = {hole: plus - minus for hole, (plus, minus) in parts.items()}
    for jump in puzzle.jumps:
        program.Add(weight[jump.source] + weight[jump.over] >= weight[jump.target])
    for end in ends:
        program.Add(_total(weight, end) >= _total(weight, puzzle.start) + 1)
    program.Minimize(sum(map(sum, parts.values())))  # Small weights are easy to check by eye.
    if not linear.is_feasible(program, run):
        return None
    exact = {h: Fraction(w.solution_value()).limit_denominator(1000) for h, w in weight.items()}
    scale = math.lcm(*(fraction.denominator for fraction in exact.values()))
    return {hole: int(fraction * scale) for hole, fraction in exact.items()}


def _by_state_equation(puzzle: Puzzle, run: Run) -> Outcome[Plan] | None:
    if balance(puzzle, run).is_possible is not False:
        return None
    return unsolvable(
        "state equation",
        "the state equation has no solution in whole numbers: however often each jump is made, "
        "and in whatever order, the pegs that enter and leave the holes do not add up to the goal",
    )
