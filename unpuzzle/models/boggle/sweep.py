"""Runs the kernel over a board or a batch, in slices short enough to be interrupted."""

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
from unpuzzle.models.boggle import kernel
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.kernel import BOARDS, FOUND, STEPS, STUCK_AT
from unpuzzle.models.boggle.lexicon import Lexicon
from unpuzzle.models.boggle.puzzle import Puzzle
from unpuzzle.models.boggle.wordlist import MAX_LETTERS

_SLICE_CELLS = 2_048
#: Far more steps than the densest boards take. Beyond them, the search is going round in circles.
_STEPS_PER_CELL = 8_000
_MIN_ALLOWANCE = 1_000_000
_STEPS_PER_PAUSE = 10_000_000
#: What plain Python does in about the time that numba takes to start.
_UNCOMPILED_CELLS, _UNCOMPILED_STEPS = 36, 50_000

_boards_swept = count()


class Sweep(NamedTuple):
    #: Each word's rank, and the numbers of its tiles.
    paths: dict[int, list[int]]
    #: If the steps ran out, the rank of a word near where they went.
    stuck_at: int | None


class Job:
    """The kernel's arrays for boards of one shape under one set of rules."""

    def __init__(self, boards: Sequence[Puzzle], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.cells = len(boards[0].tiles)
        self.adjacency = adjacency_of(boards[0].shape)
        points = lexicon.points(boards[0].rules.min_length)
        self.inputs = lexicon.dawg.table, points, *self.adjacency, *_spelt(boards, lexicon)

    def scratch(self, record: bool) -> list[Array]:
        """What one thread writes to. Pages that it never touches cost nothing."""
        lengths, depths = self.lexicon.lengths, MAX_LETTERS + 2
        degree = int(np.diff(self.adjacency.starts).max())
        sizes = [
            (len(lengths), np.uint32),
            (self.cells, np.uint8),
            (depths, np.uint32),
            (depths, np.int64),
            (depths * (degree + 1), np.int64),
        ]
        found = np.empty((self.lexicon.letters + 2 * len(lengths)) * record, np.uint32)
        tally = np.array([0, 0, 0, -1], np.int64)
        return [*(np.zeros(size, dtype) for size, dtype in sizes), found, tally]


def _spelt(boards: Sequence[Puzzle], lexicon: Lexicon) -> tuple[Array, Array, Array]:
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
        job = Job([puzzle], lexicon)
    is_first = next(_boards_swept) == 0 and "numba" not in sys.modules
    if is_first and job.cells <= _UNCOMPILED_CELLS:
        scratch = job.scratch(record=True)
        views = [array.data for array in (*job.inputs, *scratch)]
        arguments: list[Any] = [*views, 0, job.cells, _UNCOMPILED_STEPS]
        if kernel.search(*arguments)[0] >= 0:
            return _gathered([scratch], run)
    with run.paused():
        from unpuzzle.models.boggle.compiled import search
    return _gathered(_on_threads(job, search, run), run)


def _on_threads(job: Job, search: Callable[..., Any], run: Run) -> list[list[Array]]:
    """Each thread takes a band of the tiles as its starting points."""
    threads = min(run.threads or os.cpu_count() or 1, -(-job.cells // _SLICE_CELLS))
    stop = threading.Event()

    def work(band: tuple[int, int]) -> list[Array]:
        scratch = job.scratch(record=True)
        for first in range(*band, _SLICE_CELLS):
            last = min(first + _SLICE_CELLS, band[1])
            if stop.is_set() or run.seconds_left <= 0:
                break
            if search(*job.inputs, *scratch, first, last, _allowance(last - first))[0] < 0:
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


def totals(boards: Sequence[Puzzle], lexicon: Lexicon, run: Run) -> list[list[int]]:
    """Each board's count and score. The count is -1 for a board that needs `sweep`."""
    results = np.full((len(boards), 2), -1, dtype=np.int64)
    if len(boards[0].tiles) <= _SLICE_CELLS:
        with run.paused():
            from unpuzzle.models.boggle.compiled import score_boards
        job = Job(boards, lexicon)
        scratch = job.scratch(record=False)
        tally = scratch[-1]
        while tally[BOARDS] < len(boards) and run.seconds_left > 0:
            pause_at = tally[STEPS] + _STEPS_PER_PAUSE
            score_boards(*job.inputs, *scratch, results, _allowance(job.cells), pause_at)
    rows: list[list[int]] = results.tolist()
    return rows
