"""New problems, made solvable by playing backwards from the last peg."""

from dataclasses import replace
from random import Random

from unpuzzle.base.errors import UsageError
from unpuzzle.core.order import Order, none_found
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.advice.hints import measure
from unpuzzle.models.pegs.check import broken_rule
from unpuzzle.models.pegs.formats.boards import NAMED
from unpuzzle.models.pegs.puzzle import MAX_HOLES, Jump, Plan, Puzzle

_TRIES = 500
#: The least and the most jumps, as shares of the holes.
_LENGTHS = {"easy": (0.2, 0.4), "medium": (0.3, 0.6), "hard": (0.45, 0.9)}


def generate(order: Order, run: Run, board: str | None = None, diagonals: bool = False) -> Puzzle:
    """With a size, the board is the part of that rectangle which the play happens to use."""
    grade, chance = order.difficulty or "medium", order.chance
    if order.size and board:
        raise UsageError("give either a named board or a size for a random one")
    if order.size:
        width, height = order.size
        if width * height > MAX_HOLES:
            raise UsageError(f"a board has at most {MAX_HOLES} holes")
        field = Puzzle(frozenset((r, c) for r in range(height) for c in range(width)), frozenset())
    else:
        field = NAMED[board or "english"]
    field = replace(field, diagonals=diagonals)
    label = f"{grade} {f'{width}x{height}' if order.size else board or 'english'}"

    for _ in range(_TRIES):
        length = round(chance.uniform(*_LENGTHS[grade]) * len(field.holes))
        puzzle, plan = _unplayed(field, length, chance)
        if order.size:
            puzzle = replace(puzzle, holes=puzzle.start.union(*(jump.holes for jump in plan.jumps)))
        long_enough = len(plan.jumps) >= max(2, _LENGTHS[grade][0] * len(field.holes) / 2)
        if long_enough and measure(puzzle, run)[0] == grade:
            checked(broken_rule, puzzle, plan, "the generator")
            return replace(puzzle, name=label.capitalize())
    raise none_found(f"{label} problem", _TRIES)


def _unplayed(field: Puzzle, length: int, chance: Random) -> tuple[Puzzle, Plan]:
    position = goal = frozenset([chance.choice(sorted(field.holes))])
    undone: list[Jump] = []
    for _ in range(length):
        jumps = [j for j in field.jumps if position.intersection(j.holes) == {j.target}]
        if not jumps:
            break
        undone.append(chance.choice(jumps))
        position = position.symmetric_difference(undone[-1].holes)
    return replace(field, start=position, goal=goal), Plan.of(reversed(undone))
