"""A random loop that winds all over a grid, for a generator to start from."""

from itertools import product
from random import Random

from unpuzzle.boards.lattice import Cell, Lattice, Pair

#: How often each square is tried, for each node along the grid's longer side.
_SWEEPS = 6


def random_loop(
    height: int, width: int, chance: Random, length: float = 1.5, turns: float = 0.7
) -> list[Pair]:
    """The edges of a loop on a grid of so many nodes, of which it needs two each way.

    Each edge makes a loop `length` times as likely, and each turn `turns` times. By default it
    visits four nodes in five. It starts as the border, and squares then pass in or out of it.
    """
    grid = Lattice(height, width)
    squares = list(product(range(height - 1), range(width - 1)))
    rings, inside = {square: grid.ring(square) for square in squares}, set(squares)
    for square in chance.choices(squares, k=_SWEEPS * max(height, width) * len(squares)):
        is_inside = square in inside
        unlike = [(other in inside) != is_inside for other in rings[square]]
        sides = sum(unlike[1::2])
        is_one_stretch = sum(unlike[n] != unlike[n - 1] for n in range(8)) == 2
        if is_one_stretch and 0 < sides < 4:  # It stays one loop, which does not touch itself.
            bends = sum(unlike[n - 1] ^ unlike[n] ^ unlike[n + 1] for n in range(0, 8, 2))
            if chance.random() < length ** (4 - 2 * sides) * turns ** (4 - 2 * bends):
                inside ^= {square}
    edges = set[tuple[Cell, Cell]]()
    for square in inside:
        edges.symmetric_difference_update(grid.sides_of(square))
    return sorted(edges)
