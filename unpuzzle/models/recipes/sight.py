"""Kurodoko and Cave, in which a number counts the white cells that it sees."""

from random import Random

from unpuzzle import kit


def kurodoko() -> kit.Recipe:
    return kit.Recipe(share=0.25, derive=_numbered_in_twins, symmetric=True)


def cave() -> kit.Recipe:
    return kit.Recipe(handsome=_thin_walls, share=0.45, derive=_numbered)


def _thin_walls(board: kit.Board, model: kit.Model, wall: kit.Booleans[kit.Cell]) -> None:
    """No number could see into a thick one."""
    model.never_all(wall, board.squares)


def _numbered(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    shaded = {cell for cell in board.cells if ("shaded", *cell) in answer}
    numbers = {
        cell: 1 + sum(len(board.ray(cell, way, until=shaded)) for way in kit.DIRECTIONS)
        for cell in board.cells
        if cell not in shaded
    }
    return board.having("numbers", numbers)


def _numbered_in_twins(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    numbers = _numbered(board, answer, chance).numbers
    twin = dict(zip(board.cells, reversed(board.cells), strict=True))
    return board.having("numbers", {at: numbers[at] for at in numbers if twin[at] in numbers})
