"""The state equation: how often each jump is made, in no order, so that every hole adds up."""

from typing import Any, NamedTuple

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.puzzle import Hole, Jump, Puzzle
from unpuzzle.models.pegs.theory.position_class import goals
from unpuzzle.solvers import linear


class Balance(NamedTuple):
    #: None if a quick try does not settle it.
    is_possible: bool | None
    #: Those that one solution makes.
    jumps: set[Jump]


def balance(puzzle: Puzzle, run: Run) -> Balance:
    program = linear.program(integer=True)
    pegs: dict[Hole, Any] = {hole: int(hole in puzzle.start) for hole in sorted(puzzle.holes)}
    made = {jump: program.IntVar(0, puzzle.length, "") for jump in puzzle.jumps}
    for jump, times in made.items():
        for hole, change in zip(jump.holes, (-1, -1, 1), strict=True):
            pegs[hole] += change * times
    chosen = {end: program.BoolVar("") for end in goals(puzzle)}
    program.Add(sum(chosen.values()) == 1)
    for hole, left in pegs.items():
        program.Add(left == sum(choice for end, choice in chosen.items() if hole in end))
    if not (is_possible := linear.is_feasible(program, run)):
        return Balance(is_possible, set())
    return Balance(True, {jump for jump, times in made.items() if times.solution_value()})
