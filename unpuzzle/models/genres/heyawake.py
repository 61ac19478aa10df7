from unpuzzle import kit
from unpuzzle.boards.dividing import is_rectangle


@kit.genre(
    "Heyawake: shade cells by the rooms' numbers, so that no white line spans three rooms.",
    clues=[kit.Rooms(is_handsome=is_rectangle), kit.RoomNumbers()],
    answer=kit.Shading(),
    link=["heyawake", "heyawacky"],
    example="https://puzz.link/p?heyawake/5/4/amcg0ue0h0g0",
    recipe=kit.Lazy("unpuzzle.models.recipes.heyawake:recipe"),
)
def heyawake(board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell]) -> None:
    """Shade some cells. A number tells how many are shaded in its room. Shaded cells do not share a
    side, and the white cells hang together. No straight line of white cells crosses two walls.
    """
    with model.rule("shaded cells do not share a side"):
        model.never_all(shaded, board.neighbours)
    with model.rule("the white cells hang together"):
        model.connected(board.graph, ~shaded)
    with model.rule("a number counts the shaded cells of its room"):
        for room, number in board.room_numbers.items():
            model.add(sum(shaded[room]) == number, clue=room)
    with model.rule("no white line crosses two walls"):
        model.never_all(~shaded, board.rooms.spans(board, walls=2))
