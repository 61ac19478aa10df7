from unpuzzle import kit
from unpuzzle.boards.clues.symbols import Circles
from unpuzzle.boards.lattice import step
from unpuzzle.modelling.expressions import BoolVar


@kit.genre(
    "Masyu: draw one loop through the white and black pearls.",
    clues=Circles("pearl"),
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

    def arm(cell: kit.Cell, way: kit.Cell) -> list[BoolVar]:
        """Whether the loop takes the first step from a cell that way, and the second."""
        near, never = step(cell, way), model.false
        return [line.get((cell, near), never), line.get((near, step(near, way)), never)]

    with model.rule("the line is one loop"):
        model.one_loop(line)
    for cell, pearl in board.circles.items():
        with model.rule("the loop passes through every pearl"):
            model.add(line.visits[cell], clue=cell)
        for way, back in (kit.UP, kit.DOWN), (kit.LEFT, kit.RIGHT):
            (a, beyond_a), (b, beyond_b) = arm(cell, way), arm(cell, back)
            if pearl == "w":
                with model.rule("the loop goes straight through a white pearl"):
                    model.count([a, b], (0, 2), clue=cell)
                with model.rule("the loop turns next to a white pearl"):
                    model.clause(~a, ~beyond_a, ~beyond_b, clue=cell)
            else:
                with model.rule("the loop turns on a black pearl"):
                    model.count([a, b], 1, clue=cell)
                with model.rule("the loop goes straight on both sides of a black pearl"):
                    model.clause(~a, beyond_a, clue=cell)
                    model.clause(~b, beyond_b, clue=cell)
