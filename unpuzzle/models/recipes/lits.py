"""Shapes are laid first. A room then takes only such cells as offer its shape no other place."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.shapes import TETROMINOES, Shape
from unpuzzle.modelling.graphs import components
from unpuzzle.models.recipes.rooms import walls_moved

#: The letter of each shaded cell.
Letters = Mapping[kit.Cell, str]


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=_rooms, vary=walls_moved)


def _rooms(board: kit.Board, chance: Random) -> kit.Board:
    letters, rooms = dict[kit.Cell, str](), list[list[kit.Cell]]()
    # Each must touch the earlier ones, so they are laid roughly from one corner on.
    ways = sorted(
        _shapes(board.cells), key=lambda way: sum(map(sum, way[1])) + 11 * chance.random()
    )
    for letter, shape in ways * 2:
        if letters.keys().isdisjoint(shape) and _fits(board, letters, letter, shape):
            letters |= dict.fromkeys(shape, letter)
            rooms.append(list(shape))
    room_of = {cell: room for room in rooms for cell in room}
    refused = set[tuple[kit.Cell, kit.Cell]]()
    while offers := [
        (a, room_of[b][0])
        for a in board.cells
        if a not in room_of
        for b in board.graph[a]
        if b in room_of
    ]:
        cell, first = offer = chance.choice([o for o in offers if o not in refused] or offers)
        room = room_of[first]
        others = {at: letter for at, letter in letters.items() if at not in room}
        rivals = (way for way in _shapes([*room, cell]) if cell in way[1])
        if offer in refused or not any(_fits(board, others, *rival) for rival in rivals):
            room.append(cell)
            room_of[cell] = room
        refused.add(offer)
    return board.having("rooms", Partition.into(rooms or [board.cells]))


def _shapes(cells: Sequence[kit.Cell]) -> Iterator[tuple[str, Shape]]:
    for letter, look in TETROMINOES.items():
        yield from ((letter, shape) for shape in kit.polyominoes(look, cells))


def _fits(board: kit.Board, others: Letters, letter: str, shape: Shape) -> bool:
    shaded = {*others, *shape}
    return (
        all(others.get(b) != letter for a in shape for b in board.graph[a])
        and not any(map(shaded.issuperset, board.squares))
        and len(components(shape, board.graph, set(shaded))[0]) == len(shaded)
    )
