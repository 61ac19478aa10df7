"""The `meet` engine: list positions forward from the start and back from the goal, until they meet.

It is complete, and the quickest way to prove that a game is lost. It needs only numpy.
"""

from collections.abc import Iterator

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.levels import Array, Levels
from unpuzzle.models.pegs.engines.sides import Sides
from unpuzzle.models.pegs.engines.steps import Steps, finish
from unpuzzle.models.pegs.puzzle import Jump, Plan, Puzzle
from unpuzzle.models.pegs.theory.symmetry import symmetries

#: Following this many positions takes as long as a SAT solver's conflict.
_POSITIONS_PER_CONFLICT = 20


def steps(puzzle: Puzzle, run: Run) -> Steps:
    with run.building():
        # Whether a position can be won depends on the board and the goal, not on the start.
        game = Levels(puzzle, puzzle.jumps, symmetries(puzzle, puzzle.goal), run)
        sides = Sides(game, puzzle)
    for positions in sides.closing_in():
        yield positions * game.effort / _POSITIONS_PER_CONFLICT
        run.count(steps=positions)
    start, *way = sides.winning(most=1)
    return Plan.of(_jumps_through(game, way)) if len(start) else None


def _jumps_through(game: Levels, way: list[Array]) -> Iterator[Jump]:
    """The levels hold one image of each position, so the way is turned to fit the start."""
    position = game.board.start
    for stop in way:
        images = game.images(stop).ravel().tolist()
        jump = next(j for j in game.board.legal(position) if position ^ j.flips in images)
        position ^= jump.flips
        yield jump.jump


def plan(puzzle: Puzzle, run: Run) -> Plan | None:
    return finish(steps(puzzle, run))
