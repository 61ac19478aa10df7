"""Depth-first search on bitboards: the `dfs` engine, and the baseline."""

from operator import xor

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.bitboard import Bitboard
from unpuzzle.models.pegs.puzzle import Jump, Plan, Puzzle
from unpuzzle.models.pegs.theory.symmetry import symmetries

#: About 300 MB. Past it the search goes on, and stays complete, without remembering more.
_MAX_VISITED = 4_000_000


def plan(puzzle: Puzzle, run: Run) -> Plan | None:
    with run.building():
        # Whether a position can be won depends on the board and the goal, not on the start.
        board = Bitboard(puzzle, puzzle.shuffled_jumps(run.seed), symmetries(puzzle, puzzle.goal))
    visited: set[int] = set()
    made: list[Jump] = []
    stack = [(board.images(sorted(puzzle.start)), board.legal(board.start))]
    run.count(steps=0)
    while stack:
        images, untried = stack[-1]
        if not untried:
            stack.pop()
            del made[-1:]
            continue
        jump = untried.pop()
        after = tuple(map(xor, images, jump.images))
        if len(stack) == puzzle.length:
            if board.goal in (None, after[0]):
                return Plan.of([*made, jump.jump])
        elif (canonical := min(after)) not in visited:
            if len(visited) < _MAX_VISITED:
                visited.add(canonical)
            made.append(jump.jump)
            stack.append((after, board.legal(after[0])))
            run.stats["steps"] += 1
            run.check_time()
    return None
