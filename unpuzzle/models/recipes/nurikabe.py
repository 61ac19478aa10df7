"""Islands are raised out of the sea for as long as it has a block of 2×2."""

from collections.abc import Set
from random import Random

from unpuzzle import kit
from unpuzzle.boards.dividing import numbered
from unpuzzle.modelling.graphs import components

_SIZES, _LARGEST = (2, 2, 3, 3, 4, 4, 5, 6), 7


def recipe() -> kit.Recipe:
    return kit.Recipe(
        draft=lambda board, chance: _drained(board, set(), chance),
        vary=_varied,
        derive=lambda board, *_: board,
        optional=(),
    )


def _varied(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    """An island at the cell or beside it gets its number in another place, or is raised anew."""
    land = {cell for cell in board.cells if ("shaded", *cell) not in answer}
    shores = [near] if near in land else [cell for cell in board.around(near) if cell in land]
    if not shores:
        return None
    (island,) = components([chance.choice(shores)], board.graph, rest := set(land))
    board = board.having("numbers", {at: n for at, n in board.numbers.items() if at not in island})
    return _drained(board, chance.choice([land, rest]), chance)


def _drained(
    board: kit.Board, land: set[kit.Cell], chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    for _ in board.cells:
        if not (pools := list(filter(land.isdisjoint, board.squares))):
            numbers = numbered(
                components(board.cells, board.graph, set(land)), board.numbers, chance
            )
            sea = (("shaded", *cell) for cell in board.cells if cell not in land)
            return (board.having("numbers", numbers), kit.Answer(sea)) if land else None
        _raise_island(board, land, pools[0], chance)
    return None


def _raise_island(
    board: kit.Board, land: set[kit.Cell], pool: tuple[kit.Cell, ...], chance: Random
) -> None:
    """A new one if there is room, or else an old one grows. Failing that, one sinks."""
    graph, island = board.graph, list[kit.Cell]()
    for _ in range(chance.choice(_SIZES)):
        ways = [b for a in island for b in graph[a] if b not in land] if island else list(pool)
        chance.shuffle(ways)
        apart = (a for a in ways if all(b in island for b in graph[a] if b in land))
        if not (cell := next((a for a in apart if _may_rise(board, land, a)), None)):
            break
        island.append(cell)
        land.add(cell)
    if len(island) > 1:
        return
    land.difference_update(island)
    if ways := [cell for cell in pool if _may_rise(board, land, cell)]:
        land.add(chance.choice([a for a in ways if not land.isdisjoint(graph[a])] or ways))
    elif shores := [b for a in pool for b in board.around(a) if b in land]:
        components([chance.choice(shores)], graph, land)


def _may_rise(board: kit.Board, land: Set[kit.Cell], cell: kit.Cell) -> bool:
    (island,) = components([cell], board.graph, {cell, *land})
    sea = board.graph.keys() - land - {cell}
    return len(island) <= _LARGEST and len(components(board.graph[cell], board.graph, sea)) == 1
