from collections import Counter
from functools import cache
from itertools import product

from unpuzzle import kit


@cache
def rings_with(lengths: kit.Lengths) -> list[tuple[int, ...]]:
    """The ways to shade the eight cells round a clue."""
    told, rings = Counter(length for length in lengths if length is not None), []
    for ring in product((0, 1), repeat=8):
        first, *others = map(len, "".join(map(str, ring)).split("0"))
        runs = [*others[:-1], first + sum(others[-1:])]  # The last run goes on into the first.
        runs = list(filter(None, runs)) or [0]
        if len(runs) == len(lengths) and told <= Counter(runs):
            rings.append(ring)
    return rings


@kit.genre(
    "Tapa: shade one wall, whose runs round each clue have the given lengths.",
    clues=kit.NumberLists(),
    answer=kit.Shading(white="lists"),
    link=["tapa"],
    example=". . . . ./3 . . 113 ./. . . 6 ./. . . . .",
)
def tapa(board: kit.Board, model: kit.Model, wall: kit.Booleans[kit.Cell]) -> None:
    """Shade some empty cells to make a wall. It hangs together, and has no block of 2×2 cells. A
    clue lists, in any order, the lengths of the runs of shaded cells among the eight round it. A ?
    is a run of any length, and may be no run at all if it stands alone.
    """
    with model.rule("a cell with a clue is white"):
        for cell in board.lists:
            model.add(~wall[cell], clue=cell)
    with model.rule("a clue lists the runs of shaded cells round it"):
        for cell, lengths in board.lists.items():
            ring = [wall.get(other, model.false) for other in board.ring(cell)]
            model.table(ring, rings_with(lengths), clue=cell)
    with model.rule("the wall has no block of 2×2"):
        model.never_all(wall, board.squares)
    with model.rule("the wall hangs together"):
        model.connected(board.graph, wall)
