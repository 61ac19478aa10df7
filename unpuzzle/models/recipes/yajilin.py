"""Yajilin: scattered arrows, an answer round them, and then their numbers."""

from random import Random

from unpuzzle import kit
from unpuzzle.boards.clues.arrows import Arrow

#: The shares of cells that may hold an arrow. With fewer, the loop can seldom be pinned down.
_ARROWS = 0.17, 0.2, 0.2


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=_arrows, handsome=_crowded, share=0.4, derive=_numbered, optional=())


def _arrows(board: kit.Board, chance: Random) -> kit.Board | None:
    """An arrow is likelier to point where it sees more."""
    if min(board.height, board.width) < 3:
        return None
    count = round(chance.choice(_ARROWS) * len(board.cells))
    arrows = {
        cell: Arrow(None, *chance.choices(kit.DIRECTIONS, list(map(len, board.rays(cell)))))
        for cell in sorted(chance.sample(board.cells, count))
    }
    return board.having("arrows", arrows)


def _crowded(
    board: kit.Board, model: kit.Model, shaded: kit.Booleans[kit.Cell], line: kit.Edges[kit.Cell]
) -> None:
    """The loop has too many ways through an open block of 3×3."""
    for cell in shaded:
        if all(other in shaded for other in board.ring(cell)):
            model.clause(shaded[cell], *shaded[board.ring(cell)])


def _numbered(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    arrows = {
        cell: Arrow(sum(("shaded", *other) in answer for other in board.ray(cell, way)), way)
        for cell, (_, way) in board.arrows.items()
    }
    return board.having("arrows", arrows)
