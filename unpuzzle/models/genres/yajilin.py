from unpuzzle import kit


def empty_cells(board: kit.Board) -> list[kit.Cell]:
    arrows = board.arrows
    return [cell for cell in board.cells if cell not in arrows]


@kit.genre(
    "Yajilin: shade the cells that the arrows count, and draw one loop through the rest.",
    clues=kit.Arrows(),
    answer=[kit.Shading(cells=empty_cells), kit.Lines(cells=empty_cells)],
    aliases=["yajirin"],
    link=["yajilin", "yajirin"],
    link_flags="b",
    recipe=kit.Lazy("unpuzzle.models.recipes.yajilin:recipe"),
    example=". . 0> . ./. . . . ./. . . . ./. . . 0< .",
)
def yajilin(
    board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell], line: kit.Edges[kit.Cell]
) -> None:
    """Shade some empty cells, and draw one loop through all the other empty cells. It never crosses
    itself. Shaded cells do not share a side. A number tells how many shaded cells its arrow points
    at, from there to the border.
    """
    with model.rule("one loop passes through each empty cell that is not shaded"):
        model.one_loop(line, visits=~shaded)
    with model.rule("shaded cells do not share a side"):
        model.never_all(shaded, line.keys())
    with model.rule("a number counts the shaded cells that its arrow points at"):
        for cell, (number, way) in board.arrows.items():
            if number is not None:
                ahead = [shaded[other] for other in board.ray(cell, way) if other in shaded]
                model.count(ahead, number, clue=cell)
