"""A tiling by rectangles, each with its number in a random cell."""

from collections.abc import Mapping, Sequence
from random import Random

from unpuzzle import kit
from unpuzzle.boards.answers.borders import borders_round, regions_in
from unpuzzle.boards.dividing import Piece, numbered, tiled

_TRIES = 20


def recipe() -> kit.Recipe:
    return kit.Recipe(draft=_draft, vary=_varied, derive=lambda board, *_: board, optional=())


def _draft(board: kit.Board, chance: Random) -> tuple[kit.Board, kit.Answer] | None:
    return _filled(board, [], {}, chance)


def _varied(
    board: kit.Board, answer: kit.Answer, near: kit.Cell, chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    """The rectangles at two cells are laid again, or at least their numbers are."""
    going = {near, chance.choice(board.graph[near] or [near])}
    kept = [piece for piece in regions_in(board, answer) if going.isdisjoint(piece)]
    return _filled(board, kept, board.numbers, chance)


def _filled(
    board: kit.Board, kept: Sequence[Piece], numbers: Mapping[kit.Cell, int], chance: Random
) -> tuple[kit.Board, kit.Answer] | None:
    largest = max(3, min(18, len(board.cells) // 4))

    def weight(height: int, width: int) -> float:
        area = height * width
        return (area <= largest) * (area - 0.99) * min(height, width, 2)

    for _ in range(_TRIES):
        new = tiled(board, chance, weight, kept)
        if all(len(piece) > 1 for piece in new):
            numbers = numbered(kept, numbers, chance) | numbered(new, {}, chance)
            return board.having("numbers", numbers), borders_round(board, [*kept, *new])
    return None
