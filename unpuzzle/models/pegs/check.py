"""Replays a plan by the rules. No solver is involved."""

from unpuzzle.base.phrases import plural
from unpuzzle.models.pegs.puzzle import Hole, Jump, Plan, Puzzle, name_of


def broken_rule(puzzle: Puzzle, plan: Plan) -> str | None:
    pegs = set(puzzle.start)
    for number, jump in enumerate(plan.jumps, 1):
        if fault := _why_illegal(puzzle, pegs, jump):
            return f"jump {number}, {'-'.join(map(name_of, jump))}, is illegal: {fault}"
        pegs -= {jump.source, jump.over}
        pegs.add(jump.target)
    if puzzle.is_goal(frozenset(pegs)):
        return None
    where = f" ({', '.join(map(name_of, sorted(pegs)))})" if 0 < len(pegs) <= 8 else ""
    return f"every jump is legal, but they leave {plural(len(pegs), 'peg')}{where}, not the goal"


def _why_illegal(puzzle: Puzzle, pegs: set[Hole], jump: Jump) -> str | None:
    (row, col), target = jump
    if target not in [(row + 2 * r, col + 2 * c) for r, c in puzzle.directions]:
        return "a peg lands two holes away in a straight line"
    for hole in jump.holes:
        if hole not in puzzle.holes:
            return f"{name_of(hole)} is not a hole of the board"
    if jump.source not in pegs:
        return f"there is no peg at {name_of(jump.source)}"
    if jump.over not in pegs:
        return f"there is no peg to jump over at {name_of(jump.over)}"
    if target in pegs:
        return f"{name_of(target)} is not empty"
    return None
