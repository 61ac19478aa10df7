"""Rooms that are grown round some stars, so that there is an answer."""

from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.dividing import holding
from unpuzzle.boards.layers import cell_of
from unpuzzle.genre.setting.sampling import sample
from unpuzzle.models.recipes.rooms import walls_moved


def recipe() -> kit.Recipe:
    return kit.Recipe(size=(8, 8), draft=_rooms, vary=walls_moved)


def _rooms(board: kit.Board, chance: Random) -> kit.Board | None:
    if board.height != board.width:
        raise kit.GaveUp("a Star Battle has as many rows as columns; ask for a square")
    stars, model = 1 + (board.width > 9) + (board.width > 13), kit.Model()
    star = model.variables("star", board.cells)
    for cells in board.squares:
        model.at_most(star[cells], 1)
    for line in board.lines:
        model.count(star[line], stars)
    if not (answer := sample(model, 0.3, chance, kit.Run())):
        return None
    rooms = holding(board, chance, sorted(map(cell_of, answer)), stars)
    if not rooms or min(map(len, rooms)) < 2:
        return None
    return board.having("stars", stars).having("rooms", Partition.into(rooms))
