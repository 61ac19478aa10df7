"""Counts and scores for a batch of boards, many to a call of the kernel."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from threading import get_ident

import numpy as np

from unpuzzle import native
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.run import Run
from unpuzzle.encoders.dawg import Array
from unpuzzle.models.boggle.engines.arrays import no_weights, spelt, weights
from unpuzzle.models.boggle.engines.batch_kernel import MAX_BOARDS, MAX_TILES, SCRATCH, score_boards
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Finds, Puzzle, Shape
from unpuzzle.models.boggle.words.lexicon import Lexicon, lexicon_of
from unpuzzle.models.boggle.words.scoring import Game
from unpuzzle.models.boggle.words.wordlist import MAX_LETTERS


def scores(puzzles: Sequence[Puzzle], run: Run) -> list[Outcome[Finds] | None]:
    """None stands for a board that must be solved alone."""
    outcomes: list[Outcome[Finds] | None] = []
    for _, alike in groupby(puzzles, lambda puzzle: (puzzle.shape, puzzle.rules)):
        boards = list(alike)
        if not fits_the_kernel(boards[0]):
            outcomes += [None] * len(boards)
            continue
        outcomes += [
            Outcome(Status.SOLVED, (Finds(count, score),)) if count >= 0 else None
            for count, score in totals(boards, lexicon_of(boards[0].rules.words), run)
        ]
    return outcomes


def fits_the_kernel(board: Puzzle) -> bool:
    return native.is_available() and board.rules.word is None and len(board.tiles) <= MAX_TILES


def totals(boards: Sequence[Puzzle], lexicon: Lexicon, run: Run) -> list[list[int]]:
    """Each of these like boards' count, or -1 if it was not reached, and its score."""
    weighed = weights(boards) if boards[0].rules.scoring.has_values else no_weights()
    return spelt_totals(boards[0], spelt(boards, lexicon), weighed, lexicon, run)


def spelt_totals(
    like: Puzzle, letters: Sequence[Array], weighed: Sequence[Array], lexicon: Lexicon, run: Run
) -> list[list[int]]:
    with run.paused():
        from unpuzzle.native.loader import compiled

        kernel = compiled(score_boards)
    (heads, tails, spellings), tiles, game = letters, len(like.tiles), like.rules.scoring
    points, words = _points(game, like.rules.min_length), len(lexicon.lengths)
    fixed = lexicon.dawg.table, lexicon.lengths, points, _touching(like.shape, tiles), spellings
    *scratch, seen = _scratch(words, get_ident())
    results = np.full((len(heads) // tiles, 2), -1, dtype=np.int64)
    done = 0
    while done < len(results) and run.seconds_left > 0:
        own = [each[done * tiles :] for each in (heads, tails, *weighed)]
        sizes = min(len(results) - done, MAX_BOARDS), tiles, lexicon.symbol_count
        seen.fill(0)
        done += kernel(*fixed, *own, results[done:], *scratch, seen, *sizes, game.has_values)
    rows: list[list[int]] = results.tolist()
    return rows


@lru_cache(maxsize=64)
def _scratch(words: int, thread: int) -> list[Array]:
    """Each thread keeps its own, since fresh pages cost more than scoring a few boards."""
    return [np.empty(*kind) for kind in (*SCRATCH, (words, "i8"), (words, "u2"))]


@lru_cache(maxsize=8)
def _points(game: Game, min_length: int) -> Array:
    points = [game.points(n) if n >= min_length else -1 for n in range(MAX_LETTERS + 1)]
    return np.array(points, np.int64)


@lru_cache(maxsize=8)
def _touching(shape: Shape, tiles: int) -> Array:
    around = adjacency_of(shape).of
    masks = [sum(1 << other for other in around(tile)) for tile in range(tiles)]
    return np.array(masks, np.uint64).view(np.int64)
