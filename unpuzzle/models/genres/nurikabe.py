from unpuzzle import kit


@kit.genre(
    "Nurikabe: shade one sea round islands of the given sizes.",
    clues=kit.Numbers(least=1),
    answer=kit.Shading(),
    link=["nurikabe"],
    example="...../.3.../2...4/.....",
    recipe=kit.Lazy("unpuzzle.models.recipes.nurikabe:recipe"),
)
def nurikabe(board: kit.Board, model: kit.Model, sea: kit.Booleans[kit.Cell]) -> None:
    """Shade some cells to make a sea. It hangs together, and has no block of 2×2 cells. The white
    cells are islands. Each holds one number, and has that many cells.
    """
    with model.rule("the sea hangs together"):
        model.connected(board.graph, sea)
    with model.rule("the sea has no block of 2×2"):
        model.never_all(sea, board.squares)
    with model.rule("each island holds one number, and has that many cells"):
        model.regions(board.graph, ~sea, anchors=board.numbers, sizes=board.numbers)
