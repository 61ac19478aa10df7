"""Random small problems, and every solution found by trying every jump."""

from dataclasses import replace
from functools import cache, lru_cache

from hypothesis import strategies as st

from unpuzzle.models.pegs.puzzle import Puzzle

LINES = {"square": [(0, 1), (1, 0)], "triangle": [(0, 1), (1, 0), (1, 1)]}
LINES["hexagonal"] = LINES["triangle"]
#: The lattice, whether it has diagonals, and the places.
BOARDS = [
    ("square", False, [(r, c) for r in range(4) for c in range(4)]),
    ("triangle", False, [(r, c) for r in range(4) for c in range(r + 1)]),
    ("square", True, [(r, c) for r in range(3) for c in range(4)]),
    ("hexagonal", False, [(r, c) for r in range(4) for c in range(4) if abs(r - c) < 3]),
]


def successors(puzzle, pegs):
    for row, col in sorted(pegs):
        for down, right in LINES[puzzle.lattice] + [(1, 1), (1, -1)] * puzzle.diagonals:
            for sign in 1, -1:
                over, to = ((row + k * sign * down, col + k * sign * right) for k in (1, 2))
                if over in pegs and to in puzzle.holes and to not in pegs:
                    yield (row, col), to, pegs - {(row, col), over} | {to}


def study(puzzle):
    """The number of solutions, and the fewest moves or None."""
    count, fewest = _finisher(replace(puzzle, start=puzzle.holes))(puzzle.start)
    return count, min(fewest.values(), default=None)


@lru_cache(maxsize=16)
def _finisher(puzzle):
    """What it learns serves every start on that board with that goal."""

    @cache
    def finish(pegs):
        """The number of solutions, and the fewest moves for each peg that may jump first."""
        if pegs == puzzle.goal or (puzzle.goal is None and len(pegs) == 1):
            return 1, {None: 0}
        total, fewest = 0, {}
        for source, to, after in successors(puzzle, pegs):
            count, onward = finish(after)
            total += count
            for next_source, moves in onward.items():
                moves += next_source != to
                fewest[source] = min(moves, fewest.get(source, moves))
        return total, fewest

    return finish


@st.composite
def puzzles(draw):
    lattice, diagonals, cells = draw(st.sampled_from(BOARDS))
    some = st.sets(st.sampled_from(cells), max_size=3)
    holes = frozenset(cells) - draw(some)
    start = holes - draw(some) - {draw(st.sampled_from(cells))}
    # A goal reached by play is solvable; moving one of its pegs mostly makes it not.
    goal = start
    for _ in range(draw(st.integers(0, 12))):
        if options := list(
            successors(Puzzle(holes, start, None, lattice, diagonals=diagonals), goal)
        ):
            goal = draw(st.sampled_from(options))[2]
    near = frozenset(sorted(goal)[1:]) | {draw(st.sampled_from(sorted(holes)))}
    return Puzzle(
        holes, start, draw(st.sampled_from([goal, near, None])), lattice, diagonals=diagonals
    )
