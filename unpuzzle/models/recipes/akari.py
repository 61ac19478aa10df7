"""Black cells scattered so that they look the same after a half turn."""

from random import Random

from unpuzzle import kit

_BLACK = 0.22


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=_draft)


def _draft(board: kit.Board, chance: Random) -> kit.Board:
    cells = board.cells
    half = chance.sample(range(len(cells) // 2), round(_BLACK * len(cells) / 2))
    black = (cells[index] for first in half for index in (first, -1 - first))
    return board.having("black", dict.fromkeys(sorted(black)))
