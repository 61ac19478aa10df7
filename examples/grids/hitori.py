"""Hitori for Unpuzzle."""

from collections import defaultdict
from random import Random

from unpuzzle import kit


def rules(grid: kit.Grid, model: kit.Model) -> None:
    shaded = model.variables("shaded", grid.cells)
    with model.rule("no number is left twice in a line"):
        for line in grid.lines:
            holding = defaultdict[str, list[kit.Cell]](list)
            for cell in filter(grid.clues.get, line):
                for twin in holding[grid.clues[cell]]:
                    model.clause(shaded[twin], shaded[cell], clue=(twin, cell))
                holding[grid.clues[cell]].append(cell)
    with model.rule("shaded cells do not touch"):
        for cell, neighbours in grid.graph.items():
            for other in filter(cell.__lt__, neighbours):
                model.clause(-shaded[cell], -shaded[other])
    with model.rule("the other cells hang together"):
        model.connected(grid.graph, {cell: -shaded[cell] for cell in grid.cells})


def fill(grid: kit.Grid, answer: kit.Answer, chance: Random) -> dict[kit.Cell, str]:
    """A Latin square, in which each shaded cell then repeats a number of its row or column."""
    side = max(grid.height, grid.width)
    down, across, digits = (chance.sample(range(side), side) for _ in range(3))
    numbers = {(r, c): str(digits[(down[r] + across[c]) % side] + 1) for r, c in grid.cells}
    for cell in grid.cells:
        if ("shaded", *cell) in answer:
            in_line = [other for way in kit.DIRECTIONS for other in grid.ray(cell, way)]
            unshaded = [other for other in in_line if ("shaded", *other) not in answer]
            numbers[cell] = numbers[chance.choice(unshaded or [cell])]
    return numbers


KIND = kit.grid_kind(
    name="hitori",
    summary="Hitori: shade cells so that no line shows a number twice.",
    example="4223/4124/2341/1331",
    rules=rules,
    symbols=range(1, 101),
    fill=fill,
)
