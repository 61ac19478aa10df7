"""Runs the kernel over a board, in slices short enough to be interrupted."""

import os
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, count, pairwise
from typing import Any, NamedTuple

import numpy as np

from unpuzzle.core.run import Run
from unpuzzle.encoders.dawg import Array
from unpuzzle.models.boggle.engines import kernel
from unpuzzle.models.boggle.engines.kernel import FOUND, STEPS, STUCK_AT
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Puzzle
from unpuzzle.models.boggle.words.lexicon import Lexicon
from unpuzzle.models.boggle.words.wordlist import MAX_LETTERS

_SLICE_CELLS = 2_048
#: Far more steps than the densest boards take. Beyond them, the search is going round in circles.
_STEPS_PER_CELL = 8_000
_MIN_ALLOWANCE = 1_000_000
#: What plain Python does in about the time that numba takes to start.
_UNCOMPILED_CELLS, _UNCOMPILED_STEPS = 36, 50_000

_boards_swept = count()


class Sweep(NamedTuple):
    #: Each word's rank, and the numbers of its tiles.
    paths: dict[int, list[int]]
    #: If the steps ran out, the rank of a word near where they went.
    stuck_at: int | None


class Job:
    """The kernel's arrays for a board."""

    def __init__(self, board: Puzzle, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.cells = len(board.tiles)
        self.adjacency = adjacency_of(board.shape)
        points = lexicon.points(board.rules.min_length)
        self.inputs = lexicon.dawg.table, points, *self.adjacency, *spelt([board], lexicon)

    def scratch(self) -> list[Array]:
        """What one thread writes to. Pages that it never touches cost nothing."""
        lengths, depths = self.lexicon.lengths, MAX_LETTERS + 2
        degree = int(np.diff(self.adjacency.starts).max())
        sizes = [
            (len(lengths), np.uint8),
            (self.cells, np.uint8),
            (depths, np.uint32),
            (depths, np.int64),
            (depths * (degree + 1), np.int64),
        ]
        found = np.empty(self.lexicon.letters + 2 * len(lengths), np.uint32)
        tally = np.array([0, 0, -1], np.int64)
        return [*(np.zeros(size, dtype) for size, dtype in sizes), found, tally]


def spelt(boards: Sequence[Puzzle], lexicon: Lexicon) -> tuple[Array, Array, Array]:
    """The kernel's heads, tails and spellings."""
    tiles = list(chain.from_iterable(board.tiles for board in boards))
    numbers = {tile: number for number, tile in enumerate(set(tiles))}
    heads, tails, spellings = [], [], [0]
    for head, *tail in map(lexicon.symbols, numbers):
        heads.append(head)
        tails.append(len(spellings) if tail else 0)
        spellings += [*tail, 0]
    kinds = np.fromiter(map(numbers.__getitem__, tiles), np.intp, len(tiles))
    return (
        np.array(heads, np.uint8)[kinds],
        np.array(tails, np.uint32)[kinds],
        np.array(spellings, np.uint8),
    )


def _allowance(cells: int) -> int:
    return max(_MIN_ALLOWANCE, _STEPS_PER_CELL * cells)


def sweep(puzzle: Puzzle, lexicon: Lexicon, run: Run) -> Sweep:
    with run.building():
        job = Job(puzzle, lexicon)
    is_first = next(_boards_swept) == 0 and "numba" not in sys.modules
    if is_first and job.cells <= _UNCOMPILED_CELLS:
        scratch = job.scratch()
        views = [array.data for array in (*job.inputs, *scratch)]
        arguments: list[Any] = [*views, 0, job.cells, _UNCOMPILED_STEPS]
        if kernel.search(*arguments):
            return _gathered([scratch], run)
    with run.paused():
        from unpuzzle.models.boggle.engines.compiled import compiled

        search = compiled(kernel.search)
    return _gathered(_on_threads(job, search, run), run)


def _on_threads(job: Job, search: Callable[..., Any], run: Run) -> list[list[Array]]:
    """Each thread takes a band of the tiles as its starting points."""
    threads = min(run.threads or os.cpu_count() or 1, -(-job.cells // _SLICE_CELLS))
    stop = threading.Event()

    def work(band: tuple[int, int]) -> list[Array]:
        scratch = job.scratch()
        for first in range(*band, _SLICE_CELLS):
            last = min(first + _SLICE_CELLS, band[1])
            if stop.is_set() or run.seconds_left <= 0:
                break
            if not search(*job.inputs, *scratch, first, last, _allowance(last - first)):
                stop.set()
        return scratch

    bands = list(pairwise(job.cells * share // threads for share in range(threads + 1)))
    if threads == 1:
        return [work(bands[0])]
    with ThreadPoolExecutor(threads) as pool:
        try:
            return list(pool.map(work, bands))
        finally:
            stop.set()


def _gathered(scratches: list[list[Array]], run: Run) -> Sweep:
    run.check_time()
    paths: dict[int, list[int]] = {}
    stuck_at = None
    for *_, found, tally in reversed(scratches):  # So that the first band's paths stand.
        run.count(steps=int(tally[STEPS]))
        stuck_at = int(tally[STUCK_AT]) if tally[STUCK_AT] >= 0 else stuck_at
        entries, at = found[: tally[FOUND]].tolist(), 0
        while at < len(entries):
            end = at + 2 + entries[at + 1]
            paths[entries[at]], at = entries[at + 2 : end], end
    return Sweep(paths, stuck_at)
