from unpuzzle import kit


def clearings(board: kit.Board) -> list[kit.Cell]:
    trees = board.trees
    return [cell for cell in board.cells if cell not in trees]


@kit.genre(
    "Tents: pitch a tent beside each tree, with no two tents touching.",
    clues=[kit.OutsideNumbers(["top", "left"]), kit.Trees()],
    answer=kit.Marks("tent", "▲", "A", clearings),
    aliases=["tentsandtrees", "camping"],
    link=["tents"],
    recipe=kit.Lazy("unpuzzle.models.recipes.tents:recipe"),
    example="https://puzz.link/p?tents/5/5/2002120102i29071",
)
def tents(board: kit.Board, model: kit.Model, tent: kit.Booleans[kit.Cell]) -> None:
    """Give each tree a tent of its own, in a cell that shares a side with it. There are no other
    tents, and no two touch, not even at a corner. A number tells how many tents are in its line.
    """
    trees = board.trees
    pairs = [(tree, cell) for tree in trees for cell in board.graph[tree] if cell in tent]
    tied = model.variables("tied", pairs, answer=False)
    with model.rule("each tent belongs to one tree next to it"):
        for cell in tent:
            if ties := [tied[tree, cell] for tree in board.graph[cell] if tree in trees]:
                model.count([~tent[cell], *ties], 1, about=cell)
    with model.rule("a tent stands next to a tree"):
        sites = {cell for _, cell in pairs}
        model.count([tent[cell] for cell in tent if cell not in sites], 0)
    with model.rule("each tree has a tent of its own next to it"):
        for tree in trees:
            model.count([tied[tree, c] for c in board.graph[tree] if c in tent], 1, clue=tree)
    with model.rule("tents do not touch"):
        for cells in board.squares or board.neighbours:
            if len(near := tuple(filter(sites.__contains__, cells))) > 1:
                model.exclusive(tent[near], about=near)
    with model.rule("a number counts the tents of its line"):
        for end, count in board.outside.items():
            model.count([tent[c] for c in end.line(board) if c in tent], count, clue=end)
