from itertools import combinations

from unpuzzle import kit


@kit.genre(
    "Norinori: shade two cells in every room, so that the shaded cells make dominoes.",
    clues=kit.Rooms(),
    answer=kit.Shading(),
    aliases=["nori-nori"],
    link=["norinori"],
    example="BBAA/BBDD/BDDD/BCCC",
    recipe=kit.Lazy("unpuzzle.models.recipes.norinori:recipe"),
)
def norinori(board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell]) -> None:
    """Shade two cells in every room. Each shaded cell shares a side with exactly one other, which
    may lie in another room.
    """
    with model.rule("a room has two shaded cells"):
        for room in board.rooms:
            model.count(shaded[room], 2, clue=room)
    with model.rule("a shaded cell has a shaded neighbour"):
        for cell, neighbours in board.graph.items():
            model.clause(~shaded[cell], *shaded[neighbours], about=cell)
    with model.rule("a shaded cell has no second shaded neighbour"):
        threes = ((a, cell, b) for cell in shaded for a, b in combinations(board.graph[cell], 2))
        model.never_all(shaded, threes)
