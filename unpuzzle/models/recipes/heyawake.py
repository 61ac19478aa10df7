"""Rectangular rooms, mostly of four to nine cells."""

from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.dividing import tiled
from unpuzzle.models.recipes.rooms import counting


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=_rooms, share=0.9, derive=counting)


def _rooms(board: kit.Board, chance: Random) -> kit.Board:
    longest = min(4, max(board.height, board.width) - 1)

    def weight(height: int, width: int) -> float:
        fits = height * width <= 9 and max(height, width) <= max(longest, 1)
        return fits * min(height, width, 2) * min(height * width, 3) ** 2

    return board.having("rooms", Partition.into(tiled(board, chance, weight)))
