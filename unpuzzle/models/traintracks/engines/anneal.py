"""The `anneal` engine: bend a track at random until its counts come right.

It always holds one track from A to B. A step pushes the track across one corner, where four cells
meet. Steps that bring the counts nearer are taken, and others sometimes. With few clues there are
very many solutions, and this finds one long before a solver does. It can prove nothing.
"""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, pairwise, product
from random import Random
from typing import NamedTuple

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.models.traintracks.puzzle import GLYPHS, SIDES, Puzzle, Track

#: A cell's shape has a bit for each side that the track crosses.
_N, _S, _E, _W = 1, 2, 4, 8
_SHAPES = {piece: sum(1 << SIDES.index(side) for side in piece) for piece in GLYPHS}
_PIECES = {shape: piece for piece, shape in _SHAPES.items()}
#: What a step changes in the four cells round its corner, in reading order.
_TOGGLED = _S | _E, _S | _W, _N | _E, _N | _W

_TEMPERATURE = 0.7
#: How fast a line that stays wrong comes to cost more.
_PRESSURE = 0.05
_MARK_COST = 6
#: A sweep offers a step at every corner. A track may get stuck, so each round starts afresh.
_ROUNDS, _SWEEPS_PER_LINE, _SWEEPS_BETWEEN_SETTLING = 16, 6, 20
#: Past this share of given cells, there are too few solutions to stumble on one.
_SPARSE = 0.01
#: Up to this many cells, `sat` is as quick.
_LARGE = 500

#: The pieces that a step adds to its upper row, its lower row, its left and its right column.
Gains = tuple[int, int, int, int]


@cache
def _steps() -> dict[tuple[int, ...], Gains]:
    """By the four shapes round a corner."""
    steps, shapes = {}, {0, *_PIECES}
    for before in product(shapes, repeat=4):
        after = [shape ^ toggled for shape, toggled in zip(before, _TOGGLED, strict=True)]
        a, b, c, d = (bool(new) - bool(old) for old, new in zip(before, after, strict=True))
        # Where no cell or every cell changes, a separate loop would appear.
        if shapes.issuperset(after) and 0 < abs(a) + abs(b) + abs(c) + abs(d) < 4:
            steps[before] = a + b, c + d, a + c, b + d
    return steps


class Corner(NamedTuple):
    #: The numbers of the cells above left and below left of it.
    upper: int
    lower: int
    #: The numbers of the lines above it and left of it.
    row: int
    column: int
    #: For each of its cells and shapes, how far that is from what is given, if anything is.
    marks: tuple[list[int], ...]


def _first_track(puzzle: Puzzle) -> Track:
    """Along A's row, and then B's column."""
    (row, col), (last_row, last_col) = (end.cell for end in puzzle.ends)
    across = [(row, c) for c in range(min(col, last_col), max(col, last_col) + 1)]
    down = [(r, last_col) for r in range(min(row, last_row), max(row, last_row) + 1)]
    return Track.along(puzzle, [*pairwise(across), *pairwise(down)])


@cache
def _distances(mark: str | None) -> list[int]:
    if mark in _SHAPES:
        return [(shape ^ _SHAPES[mark]).bit_count() // 2 for shape in range(16)]
    return [int(mark == ("empty" if shape else "track")) for shape in range(16)]


def _corners(puzzle: Puzzle) -> Iterator[Corner]:
    width, marks = puzzle.width, puzzle.marks
    for row, col in product(range(puzzle.height - 1), range(width - 1)):
        around = [marks.get(cell) for cell in product((row, row + 1), (col, col + 1))]
        distances = tuple(map(_distances, around)) if any(around) else ()
        upper = row * width + col
        yield Corner(upper, upper + width, row, puzzle.height + col, distances)


def _further(marks: tuple[list[int], ...], shapes: tuple[int, ...]) -> int:
    """How much further a step takes the track from what is given."""
    triples = zip(marks, shapes, _TOGGLED, strict=True)
    return sum(distance[shape ^ toggled] - distance[shape] for distance, shape, toggled in triples)


class Bending:
    """One round."""

    def __init__(self, puzzle: Puzzle, corners: list[Corner], chance: Random) -> None:
        first = _first_track(puzzle).pieces
        self.puzzle, self.corners, self.chance = puzzle, corners, chance
        self.shapes = [_SHAPES.get(first.get(cell, ""), 0) for cell in puzzle.cells]
        #: For each line, the pieces that it has too many, and what one more has come to cost.
        self.excess = [
            sum(cell in first for cell in line.cells) - (line.pieces or 0) for line in puzzle.lines
        ]
        self.prices = [0.0] * len(self.excess)

    def offers(self, shapes: list[int]) -> Iterator[tuple[Corner, tuple[int, ...], Gains]]:
        """A sweep's steps, each as the shapes stand when its turn comes."""
        steps = _steps()
        for corner in self.corners:
            upper, lower, _, _, _ = corner
            around = shapes[upper], shapes[upper + 1], shapes[lower], shapes[lower + 1]
            if around in steps:
                yield corner, around, steps[around]

    def sweep(self) -> None:
        """A line costs the square of its excess, and its price for each piece."""
        excess, prices, allowance = self.excess, self.prices, self.chance.expovariate
        for corner, around, (p, q, r, s) in self.offers(self.shapes):
            _, _, row, col, marks = corner
            cost = (
                p * (2 * excess[row] + p + prices[row])
                + q * (2 * excess[row + 1] + q + prices[row + 1])
                + r * (2 * excess[col] + r + prices[col])
                + s * (2 * excess[col + 1] + s + prices[col + 1])
                + (_MARK_COST * _further(marks, around) if marks else 0)
            )
            if cost <= 0 or cost < allowance(1 / _TEMPERATURE):
                _step(self.shapes, corner)
                excess[row] += p
                excess[row + 1] += q
                excess[col] += r
                excess[col + 1] += s
        self.prices = [price + _PRESSURE * e for price, e in zip(prices, excess, strict=True)]

    @property
    def is_near(self) -> bool:
        return not sum(self.excess) and sum(e * e for e in self.excess) < len(self.excess)

    def settled(self, run: Run) -> Track | None:
        """A solution, if moving pieces to neighbouring lines makes one of a copy of the track.

        The last surplus may be far from the last lack. So here the cost is the square of what must
        still cross each gap between two lines, which draws them together from any distance.
        """
        shapes, owed = self.shapes.copy(), list(accumulate(self.excess))
        cost = sum(amount * amount for amount in owed)
        for _ in owed:
            run.check_time()
            for corner, around, (p, q, r, _) in self.offers(shapes):
                if not cost:
                    return self._track(shapes)
                _, _, row, col, marks = corner
                change = 2 * (p * owed[row] + r * owed[col] + 1)
                if p == -q and change <= 0 and not (marks and _further(marks, around) > 0):
                    _step(shapes, corner)
                    owed[row] += p
                    owed[col] += r
                    cost += change
        return None if cost else self._track(shapes)

    def _track(self, shapes: list[int]) -> Track | None:
        puzzle, by_cell = self.puzzle, dict(zip(self.puzzle.cells, shapes, strict=True))
        if any(_distances(mark)[by_cell[cell]] for cell, mark in puzzle.marks.items()):
            return None
        pieces = {cell: _PIECES[shape] for cell, shape in by_cell.items() if shape}
        return Track(puzzle.width, puzzle.height, pieces)


def _step(shapes: list[int], corner: Corner) -> None:
    shapes[corner.upper] ^= _TOGGLED[0]
    shapes[corner.upper + 1] ^= _TOGGLED[1]
    shapes[corner.lower] ^= _TOGGLED[2]
    shapes[corner.lower + 1] ^= _TOGGLED[3]


def as_shortcut(puzzle: Puzzle, run: Run, limit: int) -> Iterator[Track]:
    is_sparse = len(puzzle.marks) <= 2 + _SPARSE * len(puzzle.cells)
    if not (is_sparse and len(puzzle.cells) > _LARGE and limit <= 2):
        raise OverBudget
    try:
        yield from tracks(puzzle, run, limit)
    except GaveUp:
        raise OverBudget from None


def tracks(puzzle: Puzzle, run: Run, limit: int) -> Iterator[Track]:
    if None in puzzle.rows + puzzle.cols:
        raise GaveUp("annealing needs every count")
    chance, corners, found = Random(run.seed), list(_corners(puzzle)), list[Track]()
    for _ in range(_ROUNDS):
        chance.shuffle(corners)
        bending, due = Bending(puzzle, corners, chance), 0
        for sweep in range(_SWEEPS_PER_LINE * len(puzzle.lines)):
            run.check_time()
            run.count(steps=len(corners))
            bending.sweep()
            if sweep < due or not bending.is_near:
                continue
            due = sweep + _SWEEPS_BETWEEN_SETTLING
            if (track := bending.settled(run)) and track not in found:
                found.append(track)
                yield track
                if len(found) == limit:
                    return
    raise GaveUp(f"annealing found {'no more' if found else 'no track'}, which proves nothing")
