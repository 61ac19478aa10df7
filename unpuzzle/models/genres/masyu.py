from itertools import pairwise
from typing import Any

from unpuzzle import kit


@kit.genre(
    "Masyu: draw one loop through the white and black pearls.",
    clues=kit.Circles("pearl"),
    answer=kit.Lines(),
    aliases=["pearl", "mashu"],
    link=["mashu", "masyu", "pearl"],
    example=".w../..../w..b/....",
)
def masyu(board: kit.Board, model: kit.Model, line: kit.Edges[kit.Cell]) -> None:
    """Draw one loop from cell to cell through all the pearls. It never crosses itself. It goes
    straight through a white pearl, and turns in the cell before it, or after it, or both. It turns
    on a black pearl, and goes straight through the cells before and after it.
    """
    with model.rule("the line is one loop"):
        model.one_loop(line)
    with model.rule("the loop passes through every pearl"):
        for cell in board.circles:
            model.add(line.visits[cell], clue=cell)
    white, black, never = list[Any](), list[Any](), model.false
    for (r, c), pearl in board.circles.items():
        for axis in [(r + n, c) for n in range(-2, 3)], [(r, c + n) for n in range(-2, 3)]:
            steps = [line.get(step, never) for step in pairwise(axis)]
            (white if pearl == "w" else black).append(((r, c), steps))
    with model.rule("the loop goes straight through a white pearl"):
        for cell, (_, into, out, _) in white:
            model.count([into, out], (0, 2), clue=cell)
    with model.rule("the loop turns next to a white pearl"):
        for cell, (before, into, _, after) in white:
            model.clause(~before, ~into, ~after, clue=cell)
    with model.rule("the loop turns on a black pearl"):
        for cell, (_, into, out, _) in black:
            model.add([into | out, ~into | ~out], clue=cell)
    with model.rule("the loop goes straight on both sides of a black pearl"):
        for cell, (before, into, out, after) in black:
            model.clause(~into, before, clue=cell)
            model.clause(~out, after, clue=cell)
