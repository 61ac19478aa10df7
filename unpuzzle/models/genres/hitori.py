from itertools import combinations
from random import Random

from unpuzzle import kit


def fill(board: kit.Board, answer: kit.Answer, chance: Random) -> dict[kit.Cell, int]:
    """A Latin square, in which each shaded cell then repeats a number of its row or column."""
    side, shaded = max(board.height, board.width), {fact[1:] for fact in answer}
    down, across, digits = (chance.sample(range(side), side) for _ in range(3))
    numbers = {(r, c): digits[(down[r] + across[c]) % side] + 1 for r, c in board.cells}
    for cell in filter(shaded.__contains__, board.cells):
        white = [other for ray in board.rays(cell) for other in ray if other not in shaded]
        numbers[cell] = numbers[chance.choice(white or [cell])]
    return numbers


@kit.genre(
    "Hitori: shade cells so that no line shows a number twice.",
    clues=kit.Numbers(least=1, spelling=kit.DENSE_NUMBERS),
    answer=kit.Shading(),
    aliases=["singles"],
    link=["hitori"],
    recipe=kit.Recipe(derive=lambda *given: given[0].having("numbers", fill(*given)), optional=()),
    example="4223/4124/2341/1331",
)
def hitori(board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell]) -> None:
    """Shade some cells, so that no number is left twice in a row or a column. Shaded cells do not
    share a side, and the white cells hang together.
    """
    with model.rule("no number is left twice in a line"):
        for line in board.lines:
            holding: dict[int | None, list[kit.Cell]] = {}
            for cell, number in zip(line, map(board.numbers.get, line), strict=True):
                holding.setdefault(number, []).append(cell)
            for number, cells in holding.items():
                for a, b in combinations(cells, 2) if number else ():
                    model.clause(shaded[a], shaded[b], clue=(a, b))
    with model.rule("shaded cells do not share a side"):
        model.never_all(shaded, board.neighbours)
    with model.rule("the white cells hang together"):
        model.connected(board.graph, ~shaded)
