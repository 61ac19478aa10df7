from unpuzzle import kit


@kit.genre(
    "Fillomino: fill the grid with numbers, so that each tells the size of its region.",
    clues=[kit.Numbers(least=1), kit.Walls()],
    answer=kit.RegionSizes(),
    aliases=["filling", "polyominous"],
    link=["fillomino"],
    example="..5./2.22/.3.4/....",
    recipe=kit.Lazy("unpuzzle.models.recipes.fillomino:recipe"),
)
def fillomino(board: kit.Board, model: kit.Model, number: kit.Integers[kit.Cell]) -> None:
    """Write a number in every cell. Equal numbers that share a side are in one region, and their
    number tells how many cells it has. A region may hold any count of the given numbers, or none.
    A wall, if any is drawn, lies between two regions.
    """
    with model.rule("a number tells how many cells its region has"):
        model.areas(board.graph, number, given=board.numbers)
    with model.rule("the numbers on the two sides of a wall differ"):
        for a, b in board.walls:
            model.add(number[a] != number[b], clue=(a, b))
