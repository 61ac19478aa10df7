"""Rooms that are grown round some dominoes, so that there is an answer."""

from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.dividing import holding
from unpuzzle.models.recipes.rooms import walls_moved


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=_rooms, vary=walls_moved)


def _rooms(board: kit.Board, chance: Random) -> kit.Board | None:
    shaded, beside = list[kit.Cell](), set[kit.Cell]()
    # Laid from one corner on, they lie closer than they would at random.
    for a, b in sorted(board.neighbours, key=lambda pair: sum(pair[0]) + 3 * chance.random()):
        if beside.isdisjoint((a, b)):
            shaded += a, b
            beside.update(board.graph[a], board.graph[b])
    rooms = holding(board, chance, shaded, 2)
    return board.having("rooms", Partition.into(rooms)) if rooms else None
