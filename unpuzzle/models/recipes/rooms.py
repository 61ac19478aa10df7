"""What the recipes of genres with rooms share."""

from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.layers import cell_of
from unpuzzle.modelling.graphs import components


def counting(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    """Each room tells how many of its cells hold a mark, or the end of a line."""
    used = {cell for fact in answer for cell in (fact[1:3], fact[-2:])}
    return board.having("room_numbers", {r: len(used.intersection(r)) for r in board.rooms})


def walls_moved(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    """An empty cell goes to another room, with a path to it, and each room keeps its marks.

    Large rooms are the likelier to take it, since small ones are where a player can start.
    """
    marks, room = set(map(cell_of, answer)), board.rooms.room_of[near]
    if not (empty := [cell for cell in room if cell not in marks]):
        return None
    path = [chance.choice(empty) if near in marks else near]
    while not (others := [board.rooms.room_of[b] for b in board.graph[path[-1]] if b not in room]):
        if not (ways := [b for b in board.graph[path[-1]] if b in empty and b not in path]):
            return None
        path.append(chance.choice(ways))
    kept, *apart = components(marks.intersection(room), board.graph, set(room).difference(path))
    (taker,) = chance.choices(others, [len(other) ** 2 for other in others])
    if apart or len(kept) < 2 or chance.random() > (len(taker) / len(room)) ** 2:
        return None
    rooms = [each for each in board.rooms if each not in (room, taker)]
    rooms += kept, [*taker, *set(room).difference(kept)]
    return board.having("rooms", Partition.into(rooms)), answer
