from unpuzzle import kit

TETROMINOES = {"L": "###/#..", "I": "####", "T": "###/.#.", "S": ".##/##."}


@kit.genre(
    "LITS: shade an L, I, T or S in every room, so that they hang together.",
    clues=kit.Rooms(),
    answer=kit.Shading(),
    aliases=["nuruomino"],
    link=["lits"],
    example="CAAAA/CCCBA/CBBBB/CCDBB/CDDDB",
)
def lits(board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell]) -> None:
    """Shade four cells in every room, in the shape of an L, I, T or S, which may be turned or
    mirrored. Two shapes of the same letter do not share a side. All the shaded cells hang together,
    and have no block of 2×2.
    """
    letters, touch = {}, {}
    with model.rule("a room holds one L, I, T or S"):
        for room in board.rooms:
            shapes = {letter: kit.polyominoes(look, room) for letter, look in TETROMINOES.items()}
            letters[room] = model.shape({cell: shaded[cell] for cell in room}, shapes, clue=room)
    with model.rule("the shaded cells have no block of 2×2"):
        for square in board.squares:
            model.add(~kit.all_of(shaded[square]), about=square)
    with model.rule("shapes of the same letter do not share a side"):
        for (one, other), walls in board.rooms.contacts(board).items():
            meet = model.variable_for(kit.any_of(shaded[a] & shaded[b] for a, b in walls))
            touch[one, other] = meet
            for letter in TETROMINOES:
                model.clause(~meet, ~letters[one][letter], ~letters[other][letter], about=walls[0])
    with model.rule("the shaded cells hang together"):
        model.connected(board.graph, shaded)
