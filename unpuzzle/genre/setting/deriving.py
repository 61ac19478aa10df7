"""The clues that an answer keeps, found by trying each that a layer offers."""

from contextlib import suppress
from random import Random
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.genre.definition import Genre
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.check import with_definitions


def derive(genre: Genre, board: Board, answer: Answer, chance: Random) -> Board | None:
    if genre.recipe.derive:
        return genre.recipe.derive(board, answer, chance)
    for layer in genre.layers.clues:
        if layer.options(board):
            fits = _fitting(genre, layer, board, answer)
            board = board.having(
                layer.key, {at: chance.choice(fits[at]) for at in fits if fits[at]}
            )
    return board


def _fitting(genre: Genre, layer: ClueLayer, board: Board, answer: Answer) -> dict[Any, list[Any]]:
    """A clue is put in every place at once, and each place's constraints are evaluated."""
    fits: dict[Any, list[Any]] = {place: [] for place in layer.places(board)}
    for clue in layer.options(board):
        with suppress(InputError):  # The rules may have no use for it at this size.
            model = genre.model(board.having(layer.key, dict.fromkeys(fits, clue)))
            value = with_definitions(model, model.true_in(answer))
            stated = [c for c in model.constraints if c.clue in fits]
            for place in {c.clue for c in stated} - {c.clue for c in stated if not value.keeps(c)}:
                fits[place].append(clue)
    return fits
