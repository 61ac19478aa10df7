"""Hashi: islands that can be joined, bridges among them, and then their numbers."""

from collections import Counter
from math import dist
from random import Random

from unpuzzle import kit

_TRIES_A_CELL = 20
_LENGTHS = 2, 2, 2, 2, 3, 3, 4
_FEWEST_ISLANDS = 3


def recipe() -> kit.Recipe:
    return kit.Recipe(size=(11, 11), draft=_islands, derive=_numbered, vary=_varied, optional=())


def _islands(board: kit.Board, chance: Random) -> kit.Board | None:
    """Each new one could be bridged to an earlier one, and shares a side with none."""
    islands = [chance.choice(board.cells)]
    taken = set(islands)
    for _ in range(_TRIES_A_CELL * board.height * board.width):
        length = chance.choice(_LENGTHS)
        span = board.ray(chance.choice(islands), chance.choice(kit.DIRECTIONS), taken)[:length]
        if len(span) == length and not any(near in islands for near in board.graph[span[-1]]):
            islands.append(span[-1])
            taken.update(span)
    if len(islands) < _FEWEST_ISLANDS:
        return None
    return board.having("islands", dict.fromkeys(sorted(islands)))


def _numbered(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    ending = Counter[object]()
    for fact in answer:
        ending.update({fact[1:3]: fact[-1], fact[3:5]: fact[-1]})
    return board.having("islands", {island: ending[island] for island in board.islands})


def _varied(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    """A span from one of the nearest islands gets another number of bridges."""
    nearest = sorted(board.islands, key=lambda island: dist(island, near))
    start = chance.choice(nearest[:_FEWEST_ISLANDS])
    facing = [next(filter(board.islands.get, ray), None) for ray in board.rays(start)]
    a, b = sorted((start, chance.choice(list(filter(None, facing)))))
    span = [("bridges", *a, *b, count) for count in range(1, board.most_bridges + 1)]
    changed = kit.Answer(answer.difference(span) | ({chance.choice(span)} - answer))
    return _numbered(board, changed, chance), changed
