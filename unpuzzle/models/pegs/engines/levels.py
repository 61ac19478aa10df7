"""Every position of a game, a level of equal peg count at a time, as sorted numpy arrays.

Positions that a symmetry of the whole problem maps to each other are stored once, as the least.
"""

import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from unpuzzle import native
from unpuzzle.base.errors import GaveUp
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines import kernel
from unpuzzle.models.pegs.engines.bitboard import Bitboard
from unpuzzle.models.pegs.puzzle import Jump, Puzzle
from unpuzzle.models.pegs.theory.symmetry import Symmetry

if TYPE_CHECKING:
    from unpuzzle.models.pegs.engines.compiled import Jumper

Array = NDArray[Any]

_CHUNK = 1 << 16  # Small enough to stay in the processor's cache.
_SLOW_CHUNK = 1 << 11  # Of positions past 64 bits, which are Python's integers.
#: A level that takes numpy about as long as the kernel takes to load.
_COMPILED_FROM = 60_000
_RECENT = 4_000_038  # One more than a prime.
_BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.int32)
#: A sort cannot look at the clock, so it gets no more than this.
_UNSORTED_CHUNKS = 128
_MAX_BYTES = 3 * 2**29


class Links(NamedTuple):
    """Jumps from one level into the next, in the order of their sources."""

    #: Indices in the level.
    sources: Array
    #: Indices in the board's jumps.
    jumps: Array
    #: Indices in the next level.
    targets: Array
    #: Indices of the symmetries that turn what the jumps lead to into those targets.
    turns: Array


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
        self._holes = len(holes)
        self._jumper: Jumper | None = None
        #: How many times as long a position takes as one of the English board.
        self.effort = len(self._flips) / 76 * (25 if self.dtype == object else 1)
        self._bytes_each = 80 if self.dtype == object else 8
        self._chunk = _SLOW_CHUNK if self.dtype == object else _CHUNK
        self._room = _room()

    def array(self, positions: Iterable[Any]) -> Array:
        return np.array(list(positions), dtype=self.dtype)

    def _byte_table(self, holes: Sequence[tuple[int, int]]) -> Array:
        """The images of each pattern of pegs on these eight holes."""
        singles = self.array(self.board.images([hole]) for hole in holes)
        return np.asarray(singles.T @ _BITS[:, : len(holes)].T.astype(self.dtype))

    def images(self, positions: Array) -> Array:
        images = np.zeros((len(self.board.symmetries), len(positions)), dtype=self.dtype)
        for table, patterns in zip(self._tables, self._patterns(positions), strict=True):
            images |= table.take(patterns, axis=1)
        return images

    def _patterns(self, positions: Array) -> Iterator[Array]:
        return ((positions >> at & 255).astype(np.intp) for at in range(0, self._holes, 8))

    def pegs(self, positions: Array) -> Array:
        """A row of ones and zeros for each position."""
        return np.hstack([_BITS[byte] for byte in self._patterns(positions)])[:, : self._holes]

    def at_least(self, level: Array, weights: Array, floors: Array) -> Array:
        """The positions whose pegs reach the floor under each row of weights. It spoils `level`."""
        eights = (weights[:, at : at + 8].T for at in range(0, self._holes, 8))
        tables, kept = [_BITS[:, : len(eight)] @ eight for eight in eights], []
        tables[0] -= floors
        if jumper := self._jumper_for(level):
            return jumper.not_light(level, tables)
        for chunk in np.array_split(level, len(level) * 16 // _CHUNK + 1):
            self.run.check_time()
            parts = zip(tables, self._patterns(chunk), strict=True)
            totals: Any = sum(table.take(patterns, axis=0) for table, patterns in parts)
            kept.append(chunk[(totals >= 0).all(axis=1)])
        return np.concatenate(kept)

    def _jumped(self, level: Array, backwards: bool) -> Iterator[tuple[int, Array, Array]]:
        """Each jump, the positions that allow it, and a row for each image of what they become."""
        for start in range(0, len(level), self._chunk):
            chunk = level[start : start + self._chunk]
            images = self.images(chunk)
            for index, (jump, flips) in enumerate(zip(self.board.jumps, self._flips, strict=True)):
                self.run.check_time()
                needs = jump.flips ^ jump.needs if backwards else jump.needs
                sources = np.flatnonzero(chunk & jump.flips == needs)
                if len(sources):
                    yield index, sources + start, images.take(sources, axis=1) ^ flips

    def neighbours(self, level: Array, backwards: bool = False) -> Array:
        """The level that one jump leads to, or comes from."""
        if jumper := self._jumper_for(level):
            return reduce(_merged, jumper.neighbours(level, backwards))
        merged, fresh, waiting = level[:0], [], 0
        recent = np.zeros(min(4 * len(level), _RECENT), dtype=self.dtype)
        for _, _, images in self._jumped(level, backwards):
            # Most positions come up many times. A lossy hash table spares the sort most repeats.
            positions = images.min(axis=0)
            slots = (positions % (len(recent) - 1)).astype(np.intp)
            fresh.append(positions[recent[slots] != positions])
            recent[slots] = positions
            waiting += len(fresh[-1])
            if waiting > _UNSORTED_CHUNKS * self._chunk:
                merged, fresh, waiting = _union(merged, fresh), [], 0
        return _union(merged, fresh)

    def links(self, level: Array, following: Array) -> Links:
        parts = [(np.zeros(0, np.intp),) * 4]
        if jumper := self._jumper_for(level):
            return Links(*map(np.concatenate, zip(*jumper.links(level, following), strict=True)))
        for jump, sources, images in self._jumped(level, False):
            targets, held = locate(following, images.min(axis=0))
            turns = images[:, held].argmin(axis=0)
            parts.append((sources[held], np.full(len(targets), jump), targets, turns))
        columns = np.hstack(parts)
        return Links(*columns[:, np.argsort(columns[0], kind="stable")])

    def _jumper_for(self, level: Array) -> "Jumper | None":
        fits = self._holes <= kernel.MAX_HOLES and len(self.board.symmetries) <= kernel.SYMMETRIES
        if not self._jumper and len(level) >= _COMPILED_FROM and fits and native.is_available():
            with self.run.paused():
                from unpuzzle.models.pegs.engines.compiled import Jumper
            self._jumper = Jumper(self.board.jumps, self._tables, self.run) if self._flips else None
        return self._jumper if len(level) else None

    def reachable(self) -> list[Array]:
        """The levels from the start down to the goal's number of pegs."""
        levels = [self.array([self.board.start])]
        for done in range(self.length):
            self.make_room(levels, levels[-1], done)
            levels.append(self.neighbours(levels[-1]))
        return levels

    def make_room(self, held: list[Array], level: Array, done: int) -> None:
        """Give up unless the neighbours of this level will fit in memory."""
        total = sum(map(len, held))
        self.run.report(f"jump {done + 1} of {self.length}: {total:,} positions")
        # The next level may be three times this one, and is held twice while it is sorted.
        if (total + 6 * len(level)) * self._bytes_each > self._room:
            raise GaveUp(
                f"the game is too large to list in memory: it has {total:,} positions "
                f"after {done} of its {self.length} jumps"
            )

    def winning(self, reachable: list[Array]) -> list[Array]:
        """The part of each level from which the goal can be reached."""
        last = reachable[-1]
        levels = [last if self.board.goal is None else last[last == self.board.goal]]
        for done, level in enumerate(reversed(reachable[:-1]), 1):
            self.run.report(f"back from the goal: jump {done} of {self.length}")
            before = self.neighbours(levels[-1], backwards=True)
            levels.append(before[locate(level, before)[1]])
        return levels[::-1]


def _room() -> int:
    if sys.platform == "emscripten":  # A browser does not say what is free, and may be a phone's.
        return _MAX_BYTES // 6
    import psutil

    return min(psutil.virtual_memory().available // 2, _MAX_BYTES)


def locate(level: Array, positions: Array) -> tuple[Array, Array]:
    """The indices in a level of the positions that it holds, and a mask of which those are."""
    indices = np.searchsorted(level, positions)
    held = indices < len(level)
    held[held] = level[indices[held]] == positions[held]
    return indices[held], held


def _union(merged: Array, fresh: list[Array]) -> Array:
    return _merged(merged, _distinct(np.sort(np.concatenate(fresh)))) if fresh else merged


def _merged(first: Array, second: Array) -> Array:
    both = np.concatenate([first, second])
    both.sort(kind="stable")  # Two sorted runs, which this kind of sort merges in one pass.
    return _distinct(both)


def _distinct(ordered: Array) -> Array:
    first = np.ones(len(ordered), dtype=bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return ordered[first]
