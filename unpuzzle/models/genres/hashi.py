from unpuzzle import kit


@kit.genre(
    "Hashi: join all the islands, each with as many bridges as it says.",
    clues=[kit.Islands(), kit.MostBridges()],
    answer=kit.Bridges(),
    aliases=["bridges", "hashiwokakero"],
    link=["hashi", "hashikake", "bridges"],
    recipe=kit.Lazy("unpuzzle.models.recipes.hashi:recipe"),
    example="3..3./.1..2/3..../.3.4./2.2.3",
)
def hashi(board: kit.Board, model: kit.Model, bridges: kit.Spans) -> None:
    """Join the islands into one group with bridges, which run straight across or down, and cross
    neither an island nor each other. A number tells how many bridges end at its island. At most two
    bridges join the same two islands, unless the puzzle gives another limit.
    """
    joined = bridges.joined
    with model.rule("a number counts the bridges of its island"):
        for island, number in board.islands.items():
            if number is not None:
                model.add(bridges.add_up_to(number, at=island), clue=island)
    with model.rule("bridges do not cross"):
        for cell, level, upright in bridges.crossings():
            model.clause(~joined[level], ~joined[upright], about=cell)
    with model.rule("the islands hang together"):
        model.connected({island: [] for island in board.islands}, edges=joined)
