"""New problems, made solvable by playing backwards from the last peg."""

from dataclasses import replace
from random import Random

from unpuzzle.base.errors import UsageError
from unpuzzle.core.order import Order, none_found
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.advice.hints import has_grade
from unpuzzle.models.pegs.check import broken_rule
from unpuzzle.models.pegs.formats.boards import NAMED
from unpuzzle.models.pegs.puzzle import MAX_HOLES, Jump, Plan, Puzzle

_TRIES = 500
#: It gives up after testing so many jumps. Work is counted, not timed, so that a seed repeats.
_TESTS = 25_000_000
_REMEDIES = {
    "easy": "ask for a smaller board, or a higher difficulty",
    "medium": "ask for another difficulty, or a board of nearer 7x7",
    "hard": "ask for a larger or wider board, or a lower difficulty",
}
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

    tries, tests, has_room = 0, 0, False
    while tries < _TRIES and tests < _TESTS:
        run.check_time()
        length = round(chance.uniform(*_LENGTHS[grade]) * len(field.holes))
        puzzle, plan = _unplayed(field, length, chance)
        if order.size:
            puzzle = replace(puzzle, holes=puzzle.start.union(*(jump.holes for jump in plan.jumps)))
        long_enough = len(plan.jumps) >= max(2, _LENGTHS[grade][0] * len(field.holes) / 2)
        if long_enough and has_grade(puzzle, grade, run):
            checked(broken_rule, puzzle, plan, "the generator")
            return replace(puzzle, name=label.capitalize())
        tries, has_room = tries + 1, has_room or long_enough
        tests += (int(run.stats.pop("steps", 0)) + len(plan.jumps)) * len(field.jumps)
    remedy = _REMEDIES[grade] if has_room else "too few jumps fit; ask for a larger size"
    raise none_found(f"{label} problem", tries, remedy)


def _unplayed(field: Puzzle, length: int, chance: Random) -> tuple[Puzzle, Plan]:
    position = goal = frozenset([chance.choice(sorted(field.holes))])
    undone: list[Jump] = []
    for _ in range(length):
        jumps = [
            j for j in field.jumps if j.target in position and position.isdisjoint(j.holes[:2])
        ]
        if not jumps:
            break
        undone.append(chance.choice(jumps))
        position = position.symmetric_difference(undone[-1].holes)
    return replace(field, start=position, goal=goal), Plan.of(reversed(undone))
