"""Feeds a large level of positions to the kernels, on threads."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from unpuzzle.core.run import Run
from unpuzzle.models.pegs.engines import kernel
from unpuzzle.models.pegs.engines.bitboard import BitJump
from unpuzzle.models.pegs.engines.kernel import JUMP_BITS, SYMMETRIES, TAG_BITS
from unpuzzle.native.loader import compiled

Array = NDArray[Any]
T = TypeVar("T")

_CHUNK, _CHUNKS_AHEAD = 1 << 13, 64
_PILE = 2**24


class Jumper:
    """`tables` are those of `Levels`."""

    def __init__(self, jumps: Sequence[BitJump], tables: Sequence[Array], run: Run) -> None:
        self._jumps, self._eights, self._run = jumps, len(tables), run
        turns = np.arange(SYMMETRIES) % len(tables[0])
        flips = np.array([jump.images for jump in jumps], np.int64).take(turns, axis=1)
        self._flips = flips << TAG_BITS | turns
        self._images = np.vstack([table[turns].T for table in tables]).astype(np.int64, "C")
        self._images <<= TAG_BITS
        self._threads = run.threads or os.cpu_count() or 1
        # Used again and again, since fresh memory is slow to touch.
        self._scratch, self._pile = threading.local(), np.empty(_PILE, np.int64)

    def neighbours(self, level: Array, backwards: bool) -> Iterator[Array]:
        """The positions that one jump leads to or comes from, in sorted piles that may overlap."""
        drop_recent, own = self._loaded(kernel.drop_recent), threading.local()

        def fresh(start: int, after: Array, causes: Array) -> Array:
            if not hasattr(own, "recent"):
                own.recent = np.zeros(1 << kernel.RECENT_BITS, np.uint32)
            return after[: drop_recent(after, own.recent, len(after))].copy()

        height = 0
        for positions in self._each_chunk(level, backwards, fresh):
            if height + len(positions) > _PILE:
                yield self._distinct(self._pile[:height])
                height = 0
            self._pile[height : height + len(positions)] = positions
            height += len(positions)
        yield self._distinct(self._pile[:height])

    def _distinct(self, pile: Array) -> Array:
        middles = [len(pile) // 2] * (self._threads > 1 and len(pile) > _CHUNK)
        for middle in middles:
            pile.partition(middle)
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(np.ndarray.sort, np.split(pile, middles)))
        return pile[: self._loaded(kernel.drop_repeats)(pile, len(pile))].astype(np.uint64)

    def links(self, level: Array, following: Array) -> Iterator[tuple[Array, Array, Array, Array]]:
        """The columns of `levels.Links`."""
        keep_entered, bits = self._loaded(kernel.keep_entered), (2 * len(following)).bit_length()
        slots = np.zeros(2 << bits, np.int64)
        self._loaded(kernel.enter)(following.view(np.int64), slots, len(following), bits)

        def held(start: int, after: Array, causes: Array) -> tuple[Array, Array, Array, Array]:
            kept = keep_entered(after, causes, slots, len(after), bits)
            after, causes = after[:kept], causes[:kept]
            sources, jumps = (causes >> JUMP_BITS) + start, causes & (1 << JUMP_BITS) - 1
            return sources, jumps, after >> TAG_BITS, after & SYMMETRIES - 1

        return self._each_chunk(level, False, held)

    def not_light(self, level: Array, tables: Sequence[Array]) -> Array:
        """The positions whose rows in these tables, one for each eight holes, sum to 0 or more."""
        drop_light = self._loaded(kernel.drop_light)
        weights = np.zeros((kernel.EIGHTS, 256, kernel.PAGODAS), np.int32)
        for padded, table in zip(weights, tables, strict=False):
            padded[: len(table), : table.shape[1]] = table

        def kept(part: Array) -> Array:
            return part[: drop_light(part.view(np.int64), weights, len(part))]

        with ThreadPoolExecutor(self._threads) as pool:
            return np.concatenate(list(pool.map(kept, np.array_split(level, self._threads))))

    def _loaded(self, function: Callable[..., int]) -> Callable[..., int]:
        with self._run.paused():
            return compiled(function)

    def _each_chunk(
        self, level: Array, backwards: bool, finish: Callable[[int, Array, Array], T]
    ) -> Iterator[T]:
        jump_all = self._loaded(kernel.jump_all)
        obstacles = np.vstack([self._obstacles(8 * n, backwards) for n in range(self._eights)])
        tables, sizes = (self._images, obstacles, self._flips), (self._eights, obstacles.shape[1])

        def work(start: int) -> T:
            if not hasattr(self._scratch, "rows"):
                self._scratch.rows = np.empty((3, _CHUNK * len(self._jumps)), np.int64)
            chunk, (own, after, causes) = level[start : start + _CHUNK], self._scratch.rows
            end = jump_all(*tables, chunk.view(np.int64), own, after, causes, len(chunk), *sizes)
            return finish(start, after[:end], causes[:end])

        starts = range(0, len(level), _CHUNK)
        with ThreadPoolExecutor(self._threads) as pool:
            for first in range(0, len(starts), _CHUNKS_AHEAD):
                self._run.check_time()
                yield from pool.map(work, starts[first : first + _CHUNKS_AHEAD])

    def _obstacles(self, shift: int, backwards: bool) -> Array:
        """For each pattern of pegs on eight holes, a bit for each jump that it does not allow."""
        flips = np.array([jump.flips >> shift & 255 for jump in self._jumps])
        needs = np.array([jump.needs >> shift & 255 for jump in self._jumps]) ^ flips * backwards
        bits = np.ones((256, -(-len(flips) // 64) * 64), bool)
        bits[:, : len(flips)] = np.arange(256)[:, None] & flips != needs
        return np.packbits(bits, axis=1, bitorder="little").view("<i8")
