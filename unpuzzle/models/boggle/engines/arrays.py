"""Boards' tiles as the arrays that the kernels take, with the boards end to end."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from unpuzzle.encoders.dawg import Array
from unpuzzle.models.boggle.puzzle import Puzzle
from unpuzzle.models.boggle.words.lexicon import Lexicon
from unpuzzle.models.boggle.words.scoring import BONUSES


def spelt(boards: Sequence[Puzzle], lexicon: Lexicon) -> tuple[Array, Array, Array]:
    """The kernel's heads, tails and spellings."""
    faces, kinds = _faces(boards)
    heads, tails, spellings = [], [], [0]
    for head, *tail in map(lexicon.symbols, faces):
        heads.append(head)
        tails.append(len(spellings) if tail else 0)
        spellings += [*tail, 0]
    return (
        np.array(heads, np.uint8)[kinds],
        np.array(tails, np.uint32)[kinds],
        np.array(spellings, np.uint8),
    )


def weights(boards: Sequence[Puzzle]) -> tuple[Array, Array]:
    """Each tile's value with its letter bonus, and what it multiplies a word by."""
    faces, kinds = _faces(boards)
    values = np.array([*map(boards[0].rules.value_of, faces)], np.int64)[kinds]
    own, whole = [1] * len(kinds), [1] * len(kinds)
    for first, board in zip(range(0, len(kinds), len(boards[0].tiles)), boards, strict=True):
        for tile, bonus in board.bonuses.items():
            own[first + tile], whole[first + tile] = BONUSES[bonus]
    return values * own, np.array(whole, np.uint8)


def no_weights() -> tuple[Array, Array]:
    return np.empty(0, np.int64), np.empty(0, np.uint8)


def _faces(boards: Sequence[Puzzle]) -> tuple[list[str], Array]:
    """The different tiles, and which of them each tile is."""
    tiles = list(chain.from_iterable(board.tiles for board in boards))
    numbers = {tile: number for number, tile in enumerate(set(tiles))}
    return list(numbers), np.fromiter(map(numbers.__getitem__, tiles), np.intp, len(tiles))
