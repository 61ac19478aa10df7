"""A high-scoring board by simulated annealing, with many chains to a call of the batch kernel."""

import math
from dataclasses import replace
from random import Random

from unpuzzle import native
from unpuzzle.base.errors import UsageError
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.engines.batch_kernel import MAX_TILES
from unpuzzle.models.boggle.engines.scores import totals
from unpuzzle.models.boggle.puzzle import Puzzle
from unpuzzle.models.boggle.words.lexicon import lexicon_of

_CHAINS = 48
_STEPS_PER_PAIR_OF_TILES = 40
_MAX_STEPS = 12_000
#: The share of its score that a chain readily gives up, at the start and at the end.
_HOT, _COLD = 0.12, 0.02
_SAMPLED_WORDS = 2_000


def highest_scoring(board: Puzzle, chance: Random, run: Run) -> Puzzle:
    """The best board seen. The steps are counted, so a seed repeats unless time runs out."""
    size, lexicon = len(board.tiles), lexicon_of(board.rules.words)
    if size > MAX_TILES:
        raise UsageError(f"--best takes boards of up to {MAX_TILES} tiles")
    if not native.is_available():
        raise UsageError("--best needs numba, which is not installed")
    letters = "".join(chance.choices(lexicon.words, k=_SAMPLED_WORDS))
    if board.rules.scoring.has_values:
        letters = "".join(filter(board.rules.value_of, letters))
        if not letters:
            raise UsageError(f"the letters of {board.rules.words.name} have no values in this game")
    chains = [(0, "".join(chance.choices(letters, k=size))) for _ in range(_CHAINS)]
    best, steps = chains[0], min(_STEPS_PER_PAIR_OF_TILES * size * size, _MAX_STEPS)
    for step in range(steps):
        if run.seconds_left <= 0:
            break
        heat = _HOT * (_COLD / _HOT) ** (step / steps)
        proposals = (_changed(tiles, letters, chance) for _, tiles in chains)
        boards = [Puzzle(t, board.shape, board.rules, bonuses=board.bonuses) for t in proposals]
        for index, (count, score) in enumerate(totals(boards, lexicon, run)):
            if count >= 0 and score >= chains[index][0] * math.exp(-heat * chance.expovariate(1)):
                chains[index] = score, str(boards[index].tiles)
                best = max(best, chains[index])
    return replace(board, tiles=best[1], name=f"{board.name} scoring {best[0]}")


def _changed(tiles: str, letters: str, chance: Random) -> str:
    """With two tiles swapped, or one replaced by a letter as common as it is in words."""
    changed, here = list(tiles), chance.randrange(len(tiles))
    if chance.random() < 0.5:
        there = chance.randrange(len(tiles))
        changed[here], changed[there] = tiles[there], tiles[here]
    else:
        changed[here] = chance.choice(letters)
    return "".join(changed)
