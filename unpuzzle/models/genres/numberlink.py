from unpuzzle import kit


@kit.genre(
    "Numberlink: join each pair of equal numbers with a line, so that no two lines meet.",
    clues=kit.PairedNumbers(),
    answer=kit.Lines(),
    aliases=["numlin", "arukone"],
    link=["numlin", "numberlink"],
    recipe=kit.Lazy("unpuzzle.models.recipes.numberlink:recipe"),
    example=".1.../.2.3./..1../3...2",
)
def numberlink(board: kit.Board, model: kit.Model, line: kit.Edges[kit.Cell]) -> None:
    """Join each two equal numbers with a line from cell to cell. Lines do not cross, branch or
    share a cell, and pass through no number. Cells may be left empty.
    """
    with model.rule("a line joins each two equal numbers, and meets no other"):
        if not board.numbers:
            model.count(line, 0)
            return
        model.paths(line, kit.pairs_in(board.numbers))
    with model.hunch():  # No line turns straight back beside itself.
        for a, b, c, d in board.squares:
            model.at_most(line[[(a, b), (a, c), (b, d), (c, d)]], 2)
    with model.hunch():  # Every cell is used.
        model.add(line.visits.values())
