"""Masyu for Unpuzzle."""

from itertools import pairwise

from unpuzzle import kit


def rules(grid: kit.Grid, model: kit.Model) -> None:
    with model.rule("one loop passes through every pearl"):
        loop = model.one_loop(grid.graph)
        for cell in grid.clues:
            model.clause(loop.visits[cell], clue=cell)
    for cell, pearl in grid.clues.items():
        for way, back in (kit.UP, kit.DOWN), (kit.LEFT, kit.RIGHT):
            arms = (pairwise([cell, *grid.ray(cell, d)[:2], None, None]) for d in (way, back))
            (a, a_on, *_), (b, b_on, *_) = ([loop.get(e, model.false) for e in arm] for arm in arms)
            if pearl == "w":
                with model.rule("it goes straight through a white pearl, and turns beside it"):
                    model.count([a, b], {0, 2}, clue=cell)
                    model.clause(-a, -a_on, -b_on, clue=cell)
            else:
                with model.rule("it turns on a black pearl, and goes straight on beyond it"):
                    model.count([a, b], 1, clue=cell)
                    model.implies(a, a_on, clue=cell)
                    model.implies(b, b_on, clue=cell)


KIND = kit.grid_kind(
    name="masyu",
    summary="Masyu: draw one loop through the white and black pearls.",
    example=".w../..../w..b/....",
    rules=rules,
    symbols={"w": "○", "b": "●"},
)
