from unpuzzle import kit


@kit.genre(
    "Calcudoku: put each number once into every line, so that each cage makes its target.",
    clues=[kit.Rooms("cages", "cage"), kit.Targets(), kit.Square()],
    answer=kit.Digits(),
    aliases=["kenken", "keen", "mathdoku"],
    recipe=kit.Lazy("unpuzzle.models.recipes.cages:calcudoku"),
    example='{"rows": ["AABB", "CCDE", "CFDE", "CFGG"], '
    '"targets": ["2- . 6+ .", "24x . 1- 3/", ". 6+ . .", ". . 3- ."]}',
)
def calcudoku(board: kit.Board, model: kit.Model, number: kit.Integers[kit.Cell]) -> None:
    """Write a number in every cell, from 1 up to the number of cells in a row. Each row and each
    column holds every number once. The numbers in a cage make its target by the operation shown, or
    by any of the four if it shows a question mark. To subtract or divide, start with the greatest.
    A number may repeat in a cage.
    """
    with model.rule("a row or a column holds each number once"):
        for line in board.lines:
            model.all_different(number[line], about=line)
    with model.rule("the numbers of a cage make its target"):
        for cage, (target, operation) in board.targets.items():
            model.calculation(number[cage], operation, target, clue=cage)
