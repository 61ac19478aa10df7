"""Random rooms seldom have an answer, so they are numbered as they grow."""

from collections.abc import Iterator
from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.rooms import Partition

_LARGEST = 6
#: The chance that a cell which could join a room starts one.
_APART = 0.2


def recipe() -> kit.Recipe:
    return kit.Recipe(size=(8, 8), draft=_rooms)


def _rooms(board: kit.Board, chance: Random) -> kit.Board | None:
    """Each room maps its cells to their numbers. One that leaves a cell no number is undone."""
    room_of: dict[kit.Cell, dict[kit.Cell, int]] = {}

    def fits(cell: kit.Cell, number: int) -> bool:
        seen = (other for ray in board.rays(cell) for other in ray[:number])
        return all(room_of.get(other, {}).get(other) != number for other in seen)

    def joinings(cell: kit.Cell) -> Iterator[dict[kit.Cell, int]]:
        """It takes a room's next number, or trades that with another cell."""
        for room in (room_of[near] for near in board.graph[cell] if near in room_of):
            if (last := len(room) + 1) <= _LARGEST:
                for other, number in (*room.items(), (cell, last)):
                    if fits(other, last) and fits(cell, number):
                        yield room | {cell: number} | {other: last}

    free = board.cells[::-1]
    for _ in range(20 * len(free)):
        ways = list(joinings(cell := free.pop()))
        if fits(cell, 1) and (not ways or chance.random() < _APART):
            ways = [{cell: 1}]
        if ways:
            room = chance.choice(ways)
            room_of |= dict.fromkeys(room, room)
        else:
            near = chance.choice(
                [other for other in board.around(cell) if other in room_of] or [*room_of]
            )
            for other in room_of[near]:
                del room_of[other]
                free.append(other)
            free.append(cell)
        if not free:
            return board.having("rooms", Partition.into(set(map(tuple, room_of.values()))))
    return None
