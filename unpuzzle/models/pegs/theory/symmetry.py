"""The rotations and reflections that leave a board, and positions on it, as they are."""

from collections.abc import Mapping
from itertools import product

from unpuzzle.models.pegs.puzzle import Hole, Jump, Plan, Position, Puzzle

#: Where each hole goes.
Symmetry = Mapping[Hole, Hole]


def symmetries(puzzle: Puzzle, *kept: Position | None) -> list[Symmetry]:
    """Those that keep the board and each of these positions. The identity comes first."""
    directions = puzzle.directions
    found: list[Symmetry] = [{hole: hole for hole in puzzle.holes}]
    # A symmetry of the lattice is fixed by the directions to which it turns "down" and "right".
    for down, right in product(directions, repeat=2):
        if {_turned(direction, down, right) for direction in directions} != set(directions):
            continue
        turned = {hole: _turned(hole, down, right) for hole in puzzle.holes}
        (top, left), (row, col) = min(puzzle.holes), min(turned.values())
        moved = {hole: (r - row + top, c - col + left) for hole, (r, c) in turned.items()}
        fixed = (position for position in (puzzle.holes, *kept) if position is not None)
        if moved not in found and all({moved[hole] for hole in p} == p for p in fixed):
            found.append(moved)
    return found


def _turned(hole: Hole, down: Hole, right: Hole) -> Hole:
    row, col = hole
    return row * down[0] + col * right[0], row * down[1] + col * right[1]


def variants(puzzle: Puzzle, plan: Plan) -> tuple[Plan, ...]:
    """The plan, and each other solution of the same problem that a symmetry makes of it."""
    images = (
        Plan.of(Jump(moved[source], moved[target]) for source, target in plan.jumps)
        for moved in symmetries(puzzle, puzzle.start, puzzle.goal)
    )
    return tuple(dict.fromkeys(images))
