"""Two linear programs: for a pagoda function, and the state equation."""

import math
from fractions import Fraction
from typing import Any, NamedTuple

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.puzzle import Hole, Jump, Position, Puzzle
from unpuzzle.models.pegs.theory.position_class import goals
from unpuzzle.solvers import linear


class Balance(NamedTuple):
    #: None if a quick try does not settle it.
    is_possible: bool | None
    #: Those that one solution makes.
    jumps: set[Jump]


def balance(puzzle: Puzzle, run: Run) -> Balance:
    """The state equation: how often each jump is made, in no order, so that every hole adds up."""
    program = linear.program(integer=True)
    pegs: dict[Hole, Any] = {hole: int(hole in puzzle.start) for hole in sorted(puzzle.holes)}
    made = {jump: program.IntVar(0, puzzle.length, "") for jump in puzzle.jumps}
    for jump, times in made.items():
        for hole, change in zip(jump.holes, (-1, -1, 1), strict=True):
            pegs[hole] += change * times
    chosen = {end: program.BoolVar("") for end in goals(puzzle)}
    program.Add(sum(chosen.values()) == 1)
    for hole, left in pegs.items():
        run.check_time()
        program.Add(left == sum(choice for end, choice in chosen.items() if hole in end))
    if not (is_possible := linear.is_feasible(program, run)):
        return Balance(is_possible, set())
    return Balance(True, {jump for jump, times in made.items() if times.solution_value()})


def find_pagoda(puzzle: Puzzle, ends: list[Position], run: Run) -> dict[Hole, int] | None:
    program = linear.program(integer=False)
    parts = {hole: [program.NumVar(0, math.inf, "") for _ in "+-"] for hole in sorted(puzzle.holes)}
    weight = {hole: plus - minus for hole, (plus, minus) in parts.items()}
    for jump in puzzle.jumps:
        run.check_time()
        program.Add(weight[jump.source] + weight[jump.over] >= weight[jump.target])
    for end in ends:
        run.check_time()
        program.Add(sum(weight[h] for h in end) >= sum(weight[h] for h in puzzle.start) + 1)
    program.Minimize(sum(map(sum, parts.values())))  # Small weights are easy to check by eye.
    if not linear.is_feasible(program, run):
        return None
    exact = {h: Fraction(w.solution_value()).limit_denominator(1000) for h, w in weight.items()}
    scale = math.lcm(*(fraction.denominator for fraction in exact.values()))
    return {hole: int(fraction * scale) for hole, fraction in exact.items()}
