"""Every position of a game, a level of equal peg count at a time, as sorted numpy arrays.

Positions that a symmetry of the whole problem maps to each other are stored once, as the least.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import psutil
from numpy.typing import NDArray

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines.bitboard import Bitboard, BitJump
from unpuzzle.models.pegs.puzzle import Jump, Puzzle
from unpuzzle.models.pegs.theory.symmetry import Symmetry

Array = NDArray[Any]

_CHUNK = 1 << 16  # Small enough to stay in the processor's cache.
_RECENT = 4_000_038  # One more than a prime.
_MERGE_BYTES = 64 * 2**20
_MAX_BYTES = 3 * 2**30


class Jumped(NamedTuple):
    """One jump, made from all the positions that allow it."""

    jump: BitJump
    #: Their indices in the level.
    sources: Array
    #: What each becomes, in a row for each symmetry.
    images: Array


class Levels:
    def __init__(
        self, puzzle: Puzzle, jumps: Iterable[Jump], symmetries: Sequence[Symmetry], run: Run
    ) -> None:
        self.board = Bitboard(puzzle, jumps, symmetries)
        self.length = puzzle.length
        self.run = run
        self.dtype = np.dtype(np.uint64 if len(puzzle.holes) <= 64 else object)
        holes = sorted(puzzle.holes)
        self._tables = [self._byte_table(holes[at : at + 8]) for at in range(0, len(holes), 8)]
        self._flips = [self.array(jump.images)[:, None] for jump in self.board.jumps]
        self._bytes_each = 80 if self.dtype == object else 8
        self._room = min(psutil.virtual_memory().available // 2, _MAX_BYTES)

    def array(self, positions: Iterable[Any]) -> Array:
        return np.array(list(positions), dtype=self.dtype)

    def _byte_table(self, holes: Sequence[tuple[int, int]]) -> Array:
        """The images of each pattern of pegs on these eight holes."""
        patterns = ([h for bit, h in enumerate(holes) if byte >> bit & 1] for byte in range(256))
        return np.ascontiguousarray(self.array(map(self.board.images, patterns)).T)

    def images(self, positions: Array) -> Array:
        images = np.zeros((len(self.board.symmetries), len(positions)), dtype=self.dtype)
        for place, table in enumerate(self._tables):
            images |= table.take((positions >> 8 * place & 255).astype(np.intp), axis=1)
        return images

    def jumped(self, level: Array, backwards: bool = False) -> Iterator[Jumped]:
        for start in range(0, len(level), _CHUNK):
            self.run.check_time()
            chunk = level[start : start + _CHUNK]
            images = self.images(chunk)
            for jump, flips in zip(self.board.jumps, self._flips, strict=True):
                needs = jump.flips ^ jump.needs if backwards else jump.needs
                sources = np.flatnonzero(chunk & jump.flips == needs)
                if len(sources):
                    yield Jumped(jump, sources + start, images.take(sources, axis=1) ^ flips)

    def neighbours(self, level: Array, backwards: bool = False) -> Array:
        """The level that one jump leads to, or comes from."""
        merged, fresh, waiting = level[:0], [], 0
        recent = np.zeros(min(4 * len(level), _RECENT), dtype=self.dtype)
        for jumped in self.jumped(level, backwards):
            # Most positions come up many times. A lossy hash table spares the sort most repeats.
            positions = jumped.images.min(axis=0)
            slots = (positions % (len(recent) - 1)).astype(np.intp)
            fresh.append(positions[recent[slots] != positions])
            recent[slots] = positions
            waiting += len(fresh[-1])
            if waiting * self._bytes_each > _MERGE_BYTES:
                merged, fresh, waiting = _union(merged, fresh), [], 0
        return _union(merged, fresh)

    def reachable(self) -> list[Array]:
        """The levels from the start down to the goal's number of pegs."""
        levels = [self.array([self.board.start])]
        for depth in range(1, self.length + 1):
            total = sum(map(len, levels))
            self.run.report(f"jump {depth} of {self.length}: {total:,} positions")
            # The next level may be three times this one, and is held twice while it is sorted.
            if (total + 6 * len(levels[-1])) * self._bytes_each > self._room:
                raise GaveUp(
                    f"the game is too large to list in memory: it has {total:,} positions "
                    f"after {depth - 1} of its {self.length} jumps"
                )
            levels.append(self.neighbours(levels[-1]))
        return levels

    def winning(self, reachable: list[Array]) -> list[Array]:
        """The part of each level from which the goal can be reached."""
        last = reachable[-1]
        levels = [last if self.board.goal is None else last[last == self.board.goal]]
        for done, level in enumerate(reversed(reachable[:-1]), 1):
            self.run.report(f"back from the goal: jump {done} of {self.length}")
            before = self.neighbours(levels[-1], backwards=True)
            levels.append(before[locate(level, before)[1]])
        return levels[::-1]


def locate(level: Array, positions: Array) -> tuple[Array, Array]:
    """The indices in a level of the positions that it holds, and a mask of which those are."""
    indices = np.searchsorted(level, positions)
    held = indices < len(level)
    held[held] = level[indices[held]] == positions[held]
    return indices[held], held


def _union(merged: Array, fresh: list[Array]) -> Array:
    if not fresh:
        return merged
    both = np.concatenate([merged, _distinct(np.sort(np.concatenate(fresh)))])
    both.sort(kind="stable")  # Two sorted runs, which this kind of sort merges in one pass.
    return _distinct(both)


def _distinct(ordered: Array) -> Array:
    first = np.ones(len(ordered), dtype=bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return ordered[first]
