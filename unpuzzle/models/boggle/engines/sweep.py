"""Runs the kernel over a board, in slices short enough to be interrupted."""

import os
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import count, starmap
from typing import Any, NamedTuple

import numpy as np

from unpuzzle import native
from unpuzzle.core.run import Run
from unpuzzle.encoders.dawg import Array
from unpuzzle.models.boggle.engines import kernel
from unpuzzle.models.boggle.engines.arrays import no_weights, spelt, weights
from unpuzzle.models.boggle.engines.kernel import NO_TILE, STEPS, STUCK_AT, TILES, WORDS
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.paths import Paths, runs
from unpuzzle.models.boggle.puzzle import Puzzle
from unpuzzle.models.boggle.words.lexicon import Lexicon
from unpuzzle.models.boggle.words.wordlist import MAX_LETTERS

_SLICE_CELLS = 2_048
#: Far more steps than the densest boards take. Beyond them, the search is going round in circles.
_STEPS_PER_CELL = 8_000
_MIN_ALLOWANCE = 1_000_000
#: What plain Python does in about the time that the compiled kernel takes to load.
_UNCOMPILED_CELLS, _UNCOMPILED_STEPS = 36, 50_000

_boards_swept = count()


class Sweep(NamedTuple):
    #: Longest word first, and then alphabetical.
    paths: Paths
    #: If the steps ran out, the rank of a word near where they went.
    stuck_at: int | None


class Job:
    """The kernel's arrays for a board."""

    def __init__(self, board: Puzzle, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.cells = len(board.tiles)
        self.adjacency = adjacency_of(board.shape)
        heads, *rest = spelt([board], lexicon)
        rest += weights([board]) if board.bonuses else no_weights()
        self.inputs = lexicon.dawg.table, lexicon.lengths, *self.adjacency, heads, *rest
        self.rules = min(board.rules.min_length, MAX_LETTERS + 1), bool(board.bonuses)
        #: One first letter at a time, so that its part of the DAWG stays in the processor's cache.
        self.origins = np.argsort(heads, kind="stable").astype(np.uint32)

    def scratch(self) -> list[Array]:
        """What one thread writes to. Pages that it never touches cost nothing."""
        lengths, depths = self.lexicon.lengths, MAX_LETTERS + 2
        degree = int(np.diff(self.adjacency.starts).max())
        zeroed = [
            (len(lengths), np.uint32),
            (self.cells, np.uint8),
            (depths, np.uint32),
            (depths, np.int64),
            (depths * (degree + 1), np.int64),
        ]
        findings = [
            (len(lengths), np.uint32),
            (len(lengths), np.uint8),
            (len(lengths), np.int64),
            (len(lengths), np.uint32),
            (self.lexicon.letters, np.uint32),
        ]
        tally = np.array([0, 0, 0, -1], np.int64)
        return [*starmap(np.zeros, zeroed), *starmap(np.empty, findings), tally]


def _allowance(cells: int) -> int:
    return max(_MIN_ALLOWANCE, _STEPS_PER_CELL * cells)


def sweep(puzzle: Puzzle, lexicon: Lexicon, run: Run) -> Sweep:
    with run.building():
        job = Job(puzzle, lexicon)
    if not native.is_available():
        return _gathered([_uncompiled(job, run)], lexicon, run)
    is_first = next(_boards_swept) == 0 and "llvmlite" not in sys.modules
    if is_first and job.cells <= _UNCOMPILED_CELLS:
        scratch = job.scratch()
        if _in_python(job, scratch, job.origins):
            return _gathered([scratch], lexicon, run)
    with run.paused():
        from unpuzzle.native.loader import compiled

        search = compiled(kernel.search)
    return _gathered(_on_threads(job, search, run), lexicon, run)


def _in_python(job: Job, scratch: list[Array], origins: Array) -> bool:
    """A memory view gives plain integers, which are far quicker than numpy's."""
    views: list[Any] = [array.data for array in (*job.inputs, *scratch, origins)]
    return kernel.search(*views, len(origins), *job.rules, _UNCOMPILED_STEPS)  # type: ignore[call-arg]


def _uncompiled(job: Job, run: Run) -> list[Array]:
    scratch = job.scratch()
    for origins in job.origins[:, None]:
        run.check_time()
        if not _in_python(job, scratch, origins):
            break
    return scratch


def _on_threads(job: Job, search: Callable[..., Any], run: Run) -> list[list[Array]]:
    """Each thread takes the next slice of the starting tiles, until there are none."""
    slices = deque(np.array_split(job.origins, -(-job.cells // _SLICE_CELLS)))
    threads = min(run.threads or os.cpu_count() or 1, len(slices))

    def work(thread: int) -> list[Array]:
        scratch = job.scratch()
        with suppress(IndexError):
            while run.seconds_left > 0:
                origins = slices.popleft()
                size = len(origins)
                if not search(*job.inputs, *scratch, origins, size, *job.rules, _allowance(size)):
                    slices.clear()
        return scratch

    if threads == 1:
        return [work(0)]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(threads) as pool:
        try:
            return list(pool.map(work, range(threads)))
        finally:
            slices.clear()


def _gathered(scratches: list[list[Array]], lexicon: Lexicon, run: Run) -> Sweep:
    run.check_time()
    parts = [
        (*(each[: tally[WORDS]] for each in (ranks, sizes, worths)), found[: tally[TILES]], [tally])
        for *_, ranks, sizes, worths, _, found, tally in scratches
    ]
    ranks, sizes, worths, found, tallies = map(np.concatenate, zip(*parts, strict=True))
    tiles = found[found != NO_TILE]
    run.count(steps=int(tallies[:, STEPS].sum()))
    # Where several threads found a word, the best and then the earliest path stands, as on one.
    origins = tiles[np.cumsum(sizes, dtype=np.int64) - sizes]
    order = np.lexsort((origins, -worths, ranks))
    kept = order[np.diff(ranks[order], prepend=-1) != 0]
    kept = kept[np.argsort(~lexicon.lengths[ranks[kept]], kind="stable")]
    paths = Paths(lexicon.words_at(ranks[kept]), sizes[kept], runs(tiles, sizes, kept))
    stuck_at = int(tallies[:, STUCK_AT].max())
    return Sweep(paths, stuck_at if stuck_at >= 0 else None)
