from unpuzzle import kit


@kit.genre(
    "Country Road: draw one loop that visits every room once.",
    clues=[kit.Rooms(), kit.RoomNumbers()],
    answer=kit.Lines(),
    aliases=["country", "country-road"],
    link=["country"],
    example="https://puzz.link/p?country/4/4/juge2gi22",
    recipe=kit.Lazy("unpuzzle.models.recipes.countryroad:recipe"),
)
def countryroad(board: kit.Board, model: kit.Model, road: kit.Edges[kit.Cell]) -> None:
    """Draw one loop from cell to cell, which never crosses itself and visits every room exactly
    once. A number tells how many cells of its room the loop passes through. Of two cells that face
    each other across a wall, at least one is on the loop.
    """
    with model.rule("the road is one loop"):
        on_road = model.one_loop(road).visits
    walls = board.rooms.walls(board)
    with model.rule("the road enters each room once, and leaves it once"):
        gates: dict[kit.Cell, list[tuple[kit.Cell, kit.Cell]]] = {}
        for wall in walls:
            for cell in wall:
                gates.setdefault(cell, []).append(wall)
        for room in board.rooms if walls else ():
            own = [road[gate] for cell in room for gate in gates.get(cell, ())]
            model.count(own, 2, about=room.name)
    with model.rule("a number counts the cells of its room on the road"):
        for room, number in board.room_numbers.items():
            model.count([on_road[cell] for cell in room], number, clue=room)
    with model.rule("of two cells with a wall between them, at least one is on the road"):
        model.never_all({cell: ~on for cell, on in on_road.items()}, walls)
