"""Slitherlink for Unpuzzle."""

from unpuzzle import kit


def rules(grid: kit.Grid, model: kit.Model) -> None:
    with model.rule("one loop runs along the grid's lines"):
        loop = model.one_loop(grid.corners)
    with model.rule("a number counts the sides of its cell on the loop"):
        for cell, number in grid.clues.items():
            model.count([loop[side] for side in grid.sides_of(cell)], int(number), clue=cell)


KIND = kit.grid_kind(
    name="slitherlink",
    summary="Slitherlink: draw one loop, with as many sides round a cell as it says.",
    example="332./2.../..3./.2.2",
    rules=rules,
    symbols="01234",
)
