"""Random polyominoes, of which no two of one size touch."""

from random import Random

from unpuzzle import kit
from unpuzzle.boards.dividing import Piece, grown, handovers

_SIZES, _LARGEST, _TRIES = (1, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7), 9, 30


def recipe() -> kit.Recipe:
    return kit.Recipe(
        size=(9, 9), draft=_draft, derive=_every_number, optional=["numbers"], symmetric=True
    )


def _draft(board: kit.Board, chance: Random) -> tuple[kit.Board, kit.Answer] | None:
    """Where two of one size touch, a cell there changes pieces."""
    pieces = grown(board, chance, _SIZES)
    piece_of: dict[kit.Cell, Piece] = {cell: piece for piece in pieces for cell in piece}
    for _ in range(_TRIES * len(piece_of)):
        pairs = ((a, piece_of[a], piece_of[b]) for a, b in board.neighbours)
        clash = next((a for a, x, y in pairs if x is not y and len(x) == len(y)), None)
        if clash is None:
            return board, kit.Answer(("number", *at, len(own)) for at, own in piece_of.items())
        cell = chance.choice([clash, *board.graph[clash]])
        if ways := [w for w in handovers(board, piece_of, cell) if len(w[0]) <= _LARGEST]:
            piece_of |= {cell: piece for piece in chance.choice(ways) for cell in piece}
    return None


def _every_number(board: kit.Board, answer: kit.Answer, chance: Random) -> kit.Board:
    return board.having("numbers", {fact[1:3]: fact[3] for fact in sorted(answer)})
