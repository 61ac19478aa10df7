"""Positions as integers, with a bit for each hole."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from unpuzzle.models.pegs.puzzle import Hole, Jump, Puzzle
from unpuzzle.models.pegs.theory.symmetry import Symmetry


class BitJump(NamedTuple):
    jump: Jump
    #: It is legal when `position & flips == needs`, and leads to `position ^ flips`.
    flips: int
    needs: int
    #: `flips` under each symmetry.
    images: tuple[int, ...]


class Bitboard:
    def __init__(
        self, puzzle: Puzzle, jumps: Iterable[Jump], symmetries: Sequence[Symmetry] = ()
    ) -> None:
        self.bit = {hole: 1 << index for index, hole in enumerate(sorted(puzzle.holes))}
        self.symmetries = symmetries
        self.start = self.bits(puzzle.start)
        self.goal = None if puzzle.goal is None else self.bits(puzzle.goal)
        self.jumps = [
            BitJump(j, self.bits(j.holes), self.bits([j.source, j.over]), self.images(j.holes))
            for j in jumps
        ]

    def bits(self, holes: Iterable[Hole]) -> int:
        return sum(self.bit[hole] for hole in holes)

    def images(self, holes: Sequence[Hole]) -> tuple[int, ...]:
        return tuple(self.bits(moved[hole] for hole in holes) for moved in self.symmetries)

    def legal(self, position: int) -> list[BitJump]:
        return [jump for jump in self.jumps if position & jump.flips == jump.needs]
