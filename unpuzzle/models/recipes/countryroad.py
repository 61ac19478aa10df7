"""Random rooms, a road that passes most of their cells, and a number in each."""

from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.dividing import grown
from unpuzzle.models.recipes.rooms import counting


def recipe() -> kit.Recipe:
    return kit.Recipe(size=(8, 8), draft=_rooms, share=0.6, derive=counting)


def _rooms(board: kit.Board, chance: Random) -> kit.Board | None:
    rooms = grown(board, chance, (2, 2, 3, 3, 4, 4, 5, 6))
    return board.having("rooms", Partition.into(rooms)) if len(rooms) > 2 else None
