"""Fresh sparse Train Tracks puzzles: a winding track, with only its end pieces given."""

import random
from itertools import pairwise

from unpuzzle.boards.lattice import Cell
from unpuzzle.models.traintracks.puzzle import End, Puzzle, Track


def sparse_puzzle(size: int, seed: int, share: float = 0.55) -> Puzzle:
    """Starts from an L-shaped track and bends it at random until it covers `share` of the cells."""
    chance = random.Random(seed)
    row, col = chance.randrange(size - 1), chance.randrange(1, size)
    path = [(row, c) for c in range(col)] + [(r, col) for r in range(row, size)]
    target, tries = share * size * size, 0
    while len(path) < target or tries < 40 * size * size:
        tries += 1
        _bend(path, chance, size, grow=len(path) < target)

    ends = End(path[0], "W"), End(path[-1], "S")
    cols = tuple(sum(cell[1] == c for cell in path) for c in range(size))
    rows = tuple(sum(cell[0] == r for cell in path) for r in range(size))
    edges = [(min(pair), max(pair)) for pair in pairwise(path)]
    pieces = Track.along(Puzzle(cols, rows, ends), edges).pieces
    given = {end.cell: pieces[end.cell] for end in ends}
    return Puzzle(cols, rows, ends, given, name=f"sparse {size}x{size}, seed {seed}")


def _bend(path: list[Cell], chance: random.Random, size: int, grow: bool) -> None:
    def is_free(cell: Cell) -> bool:
        return min(cell) >= 0 and max(cell) < size and cell not in path

    at = chance.randrange(len(path) - 2)
    a, b, c = path[at : at + 3]
    if chance.random() < 0.7:  # Flip a corner.
        if is_free(opposite := (a[0] + c[0] - b[0], a[1] + c[1] - b[1])):
            path[at + 1] = opposite
    elif grow:  # Push an edge sideways.
        sign = chance.choice((-1, 1))
        detour = [(r + sign * (b[1] - a[1]), k + sign * (b[0] - a[0])) for r, k in (a, b)]
        if all(map(is_free, detour)):
            path[at + 1 : at + 1] = detour
    elif at + 3 < len(path) and abs(path[at + 3][0] - a[0]) + abs(path[at + 3][1] - a[1]) == 1:
        del path[at + 1 : at + 3]  # Cut a detour short.
