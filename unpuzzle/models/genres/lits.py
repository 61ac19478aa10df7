from unpuzzle import kit
from unpuzzle.boards.shapes import TETROMINOES


@kit.genre(
    "LITS: shade an L, I, T or S in every room, so that they hang together.",
    clues=kit.Rooms(),
    answer=kit.Shading(),
    aliases=["nuruomino"],
    link=["lits"],
    example="CAAAA/CCCBA/CBBBB/CCDBB/CDDDB",
    recipe=kit.Lazy("unpuzzle.models.recipes.lits:recipe"),
)
def lits(board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell]) -> None:
    """Shade four cells in every room, in the shape of an L, I, T or S, which may be turned or
    mirrored. Two shapes of the same letter do not share a side. All the shaded cells hang together,
    and have no block of 2×2.
    """
    contacts, letters = board.rooms.contacts(board), {}
    touch = {rooms: model.meet(shaded, walls) for rooms, walls in contacts.items()}
    with model.rule("a room holds one L, I, T or S"):
        for room in board.rooms:
            shapes = {letter: kit.polyominoes(look, room) for letter, look in TETROMINOES.items()}
            letters[room] = model.shape({cell: shaded[cell] for cell in room}, shapes, clue=room)
    with model.rule("the shaded cells have no block of 2×2"):
        model.never_all(shaded, board.squares)
    with model.rule("shapes of the same letter do not share a side"):
        for (a, b), meet in touch.items():
            for one, other in zip(letters[a].values(), letters[b].values(), strict=True):
                model.clause(~meet, ~one, ~other, about=contacts[a, b][0])
    with model.rule("the shaded cells hang together"):
        model.connected(board.graph, shaded)
        # The same of whole rooms, which a solver finds far easier.
        model.connected(dict.fromkeys(board.rooms, ()), edges=touch)
