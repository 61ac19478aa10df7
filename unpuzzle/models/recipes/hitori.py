"""Hitori: as much shading as fits, over a Latin square."""

from random import Random

from unpuzzle import kit


def recipe() -> kit.Recipe:
    # A cell that could be shaded as well would give a second answer.
    return kit.Recipe(size=(8, 8), share=1, derive=_numbered, optional=())


def _numbered(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    """Each shaded cell repeats a number of its row or its column."""
    side, shaded = max(board.height, board.width), {fact[1:] for fact in answer}
    down, across, digits = (chance.sample(range(side), side) for _ in range(3))
    numbers = {(r, c): digits[(down[r] + across[c]) % side] + 1 for r, c in board.cells}
    for cell in filter(shaded.__contains__, board.cells):
        white = [other for ray in board.rays(cell) for other in ray if other not in shaded]
        numbers[cell] = numbers[chance.choice(white or [cell])]
    return board.having("numbers", numbers)
