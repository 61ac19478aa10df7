"""Regions that grow from their dots, two opposite cells at a time."""

from collections.abc import Sequence, Set
from random import Random

from unpuzzle import kit
from unpuzzle.boards.answers.borders import borders_round, regions_in
from unpuzzle.boards.clues.dots import Dot, dots_at
from unpuzzle.boards.dividing import Piece

#: Each region is the largest of so many tries, so that few are single cells.
_TRIES = 12


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=lambda board, chance: _filled(board, [], chance), vary=_varied)


def _varied(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    """Regions that are grown again tend to be smaller, so their number is bounded."""
    going = {near, *board.graph[near]}
    varied = _filled(board, [r for r in regions_in(board, answer) if going.isdisjoint(r)], chance)
    return varied if len(varied[0].dots) <= max(len(board.dots), len(board.cells) // 4) else None


def _filled(
    board: kit.Board, kept: Sequence[Piece], chance: Random
) -> tuple[kit.Board, kit.Answer]:
    regions, free = list(kept), set(board.cells).difference(*kept)
    while free:
        nook = min(sorted(free), key=lambda cell: len(free.intersection(board.graph[cell])))
        size = min(chance.randint(3, 14), len(board.cells) // 3)
        tries = [_galaxy(board, free, nook, size, chance) for _ in range(_TRIES)]
        regions.append(max(tries, key=lambda cells: (nook in cells, len(cells))))
        free.difference_update(regions[-1])
    dots = dots_at(board, {_middle(region): False for region in regions})
    return board.having("dots", dots), borders_round(board, regions)


def _galaxy(
    board: kit.Board, free: Set[kit.Cell], near: kit.Cell, size: int, chance: Random
) -> list[kit.Cell]:
    spots = [(2 * near[0] + r, 2 * near[1] + c) for r in range(-2, 5) for c in range(-2, 5)]
    dot = chance.choice([dot for dot in map(Dot, spots) if free >= set(dot.cells)])
    cells = dot.cells
    while len(cells) < size:
        beside = (b for a in cells for b in board.graph[a] if b not in cells)
        if not (ways := [cell for cell in beside if free >= {cell, dot.opposite(cell)}]):
            break
        cells += (cell := chance.choice(ways)), dot.opposite(cell)
    return cells


def _middle(region: Piece) -> tuple[int, int]:
    (top, left), (bottom, right) = min(region), max(region)
    return top + bottom + 1, left + right + 1
