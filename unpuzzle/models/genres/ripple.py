from unpuzzle import kit
from unpuzzle.boards.text.holes import NumbersThenHoles


def room_size(board: kit.Board, cell: kit.Cell) -> int:
    return len(board.rooms.room_of[cell])


@kit.genre(
    "Ripple Effect: number each room from 1, with equal numbers far enough apart.",
    clues=[kit.Rooms(), kit.Numbers(least=1, spelling=NumbersThenHoles())],
    answer=kit.Digits(room_size, givens="numbers"),
    aliases=["rippleeffect", "hakyuu"],
    link=["ripple"],
    example="https://puzz.link/p?ripple/4/4/6d8cd81g3j55j2h",
    recipe=kit.Lazy("unpuzzle.models.recipes.ripple:recipe"),
)
def ripple(board: kit.Board, model: kit.Model, number: kit.Integers[kit.Cell]) -> None:
    """Write a number in every cell. Each room holds the numbers from 1 up to its size, once each.
    Two equal numbers in a row or a column have at least that many cells between them.
    """
    with model.rule("a room holds each number up to its size once"):
        for room in board.rooms:
            model.all_different(number[room], clue=room)
    with model.rule("equal numbers in a line have at least that many cells between them"):
        for line in board.lines:
            model.spaced(number[line], about=line)
