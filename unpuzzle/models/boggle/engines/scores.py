"""Counts and scores for a batch of boards, many to a call of the kernel."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.engines.batch_kernel import MAX_TILES, score_boards
from unpuzzle.models.boggle.engines.sweep import spelt
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.words.lexicon import Lexicon, lexicon_of

#: Even if every board fills the kernel's queue, this many take well under a second.
_BOARDS_PER_CALL = 512


def scores(puzzles: Sequence[Puzzle], run: Run) -> list[Outcome[Finds] | None]:
    """None stands for a board that must be solved alone."""
    outcomes: list[Outcome[Finds] | None] = []
    for (_, rules), alike in groupby(puzzles, lambda puzzle: (puzzle.shape, puzzle.rules)):
        boards = list(alike)
        if rules.word is not None or len(boards[0].tiles) > MAX_TILES:
            outcomes += [None] * len(boards)
            continue
        outcomes += [
            Outcome(Status.SOLVED, (Finds(count, score),)) if count >= 0 else None
            for count, score in totals(boards, lexicon_of(rules.words), run)
        ]
    return outcomes


def totals(boards: Sequence[Puzzle], lexicon: Lexicon, run: Run) -> list[list[int]]:
    """The count and score of each of these like boards. The count is -1 if it was not reached."""
    with run.paused():
        from unpuzzle.models.boggle.engines.compiled import compiled

        kernel = compiled(score_boards)
    tiles, around = len(boards[0].tiles), adjacency_of(boards[0].shape).of
    touching = np.array([sum(1 << t for t in around(tile)) for tile in range(tiles)], np.uint64)
    fixed = lexicon.dawg.table, lexicon.points(boards[0].rules.min_length), touching.view(np.int64)
    heads, tails, spellings = spelt(boards, lexicon)
    results = np.full((len(boards), 2), -1, dtype=np.int64)
    for first in range(0, len(boards), _BOARDS_PER_CALL):
        if run.seconds_left > 0:
            own = heads[first * tiles :], tails[first * tiles :], spellings, lexicon.symbol_count
            kernel(*fixed, *own, results[first : first + _BOARDS_PER_CALL])
    rows: list[list[int]] = results.tolist()
    return rows
