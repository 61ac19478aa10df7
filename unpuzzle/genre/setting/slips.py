"""The likely slips in a puzzle with no solution: single changes that would give it one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from unpuzzle.base.errors import GaveUp, InputError
from unpuzzle.boards.board import Board
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.genre.definition import Genre
from unpuzzle.reasoning import search

_SHOWN = 5


class Correction(NamedTuple):
    change: str
    board: Board
    unique: bool


def corrections(
    genre: Genre, board: Board, conflict: Sequence[Any], run: Run
) -> tuple[list[Correction], bool]:
    """Those with one solution come first. It also says whether all were tried."""
    found, is_finished = list[Correction](), False
    with suppress(GaveUp):
        for correction in _solvable(genre, board, conflict, run):
            found.append(correction)
            if sum(each.unique for each in found) == _SHOWN:
                break
        is_finished = True
    return sorted(found, key=lambda correction: not correction.unique)[:_SHOWN], is_finished


def _solvable(
    genre: Genre, board: Board, conflict: Sequence[Any], run: Run
) -> Iterator[Correction]:
    """One slip must touch a clue of any conflict. The smallest of each clue's are tried first."""
    slips = (
        (rank, change, changed)
        for clue in conflict
        for layer in genre.layers.clues
        for rank, (change, changed) in enumerate(layer.slips(board, clue))
    )
    for _, change, changed in sorted(slips, key=lambda slip: slip[0]):
        with suppress(InputError):
            model = genre.model(changed)
            if found := list(search.solutions(model, search.alone("sat"), run, 2, model.answer)):
                checked(genre.check, changed, found[0], "sat")
                yield Correction(change, changed, len(found) == 1)
