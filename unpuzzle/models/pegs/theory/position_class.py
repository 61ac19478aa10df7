"""Position classes: what no jump changes.

A jump flips three holes. Taking positions as vectors over GF(2), two can only lead to each other
if their difference is a sum of jumps.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache, reduce
from operator import xor

from unpuzzle.models.pegs.puzzle import Hole, Position, Puzzle


class PositionClass:
    """The class of a puzzle's start."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._singles = _classes_of_single_pegs(replace(puzzle, start=frozenset(), goal=None))
        self._start = self._class_of(puzzle.start)

    def _class_of(self, holes: Iterable[Hole]) -> int:
        return reduce(xor, map(self._singles.__getitem__, holes), 0)

    def __contains__(self, position: Position) -> bool:
        return self._class_of(position) == self._start

    def last_holes(self) -> list[Hole]:
        """Where a single last peg could stand."""
        return [hole for hole, single in self._singles.items() if single == self._start]


@lru_cache(maxsize=8)
def _classes_of_single_pegs(board: Puzzle) -> Mapping[Hole, int]:
    """What is left of each hole's vector after Gaussian elimination by the jumps."""
    bits = {hole: 1 << index for index, hole in enumerate(sorted(board.holes))}
    by_top_bit: dict[int, int] = {}

    def remainder(vector: int) -> int:
        left = 0
        while top := vector.bit_length():
            if top in by_top_bit:
                vector ^= by_top_bit[top]
            else:
                vector, left = vector ^ 1 << top - 1, left | 1 << top - 1
        return left

    for jump in board.jumps:
        if independent := remainder(sum(bits[hole] for hole in jump.holes)):
            by_top_bit[independent.bit_length()] = independent
    return {hole: remainder(bit) for hole, bit in bits.items()}


def goals(puzzle: Puzzle) -> list[Position]:
    """The positions in which a solution might end."""
    if puzzle.goal is not None:
        return [puzzle.goal]
    return [frozenset([hole]) for hole in PositionClass(puzzle).last_holes()]
