"""Position classes: what no jump changes.

A jump flips three holes. Taking positions as vectors over GF(2), two can only lead to each other
if their difference is a sum of jumps.
"""

from collections.abc import Iterable

from unpuzzle.models.pegs.puzzle import Hole, Position, Puzzle


class PositionClass:
    """The class of a puzzle's start."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._bits = {hole: 1 << index for index, hole in enumerate(sorted(puzzle.holes))}
        self._basis: list[int] = []
        for jump in puzzle.jumps:
            if independent := self._reduced(jump.holes):
                self._basis.append(independent)
        self._start = self._reduced(puzzle.start)

    def _reduced(self, holes: Iterable[Hole]) -> int:
        vector = sum(self._bits[hole] for hole in holes)
        for member in self._basis:
            vector = min(vector, vector ^ member)
        return vector

    def __contains__(self, position: Position) -> bool:
        return self._reduced(position) == self._start

    def last_holes(self) -> list[Hole]:
        """Where a single last peg could stand."""
        return [hole for hole in self._bits if frozenset([hole]) in self]


def goals(puzzle: Puzzle) -> list[Position]:
    """The positions in which a solution might end."""
    if puzzle.goal is not None:
        return [puzzle.goal]
    return [frozenset([hole]) for hole in PositionClass(puzzle).last_holes()]
