"""A genre's hints, explanations and grades, which all come from its model."""

from collections.abc import Iterator
from dataclasses import replace

from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import typed
from unpuzzle.core.advice import Advice
from unpuzzle.core.run import Run
from unpuzzle.genre.definition import Genre
from unpuzzle.genre.progress import Written, read_progress
from unpuzzle.genre.setting.slips import corrections
from unpuzzle.reasoning import advice
from unpuzzle.reasoning.clues import minimal_conflict


def hints(
    genre: Genre, board: Board, run: Run, progress: Written | None = None, strength: str = "what"
) -> Iterator[Advice]:
    model = genre.model(board)
    with run.paused():
        marks = {} if progress is None else read_progress(model, progress)
    return advice.hints(model, run, marks, strength)


def explain(genre: Genre, board: Board, run: Run) -> Advice:
    """The conflict gets half the time, so that a hard one leaves some for the corrections."""
    model, half = genre.model(board), run.time_limit and run.time_limit / 2
    conflict, minimal = minimal_conflict(model, replace(run, time_limit=half))
    shown = advice.conflict_shown(model, conflict, minimal)
    suspects = conflict or list(genre.layers.clues[0].places(board)) * minimal
    found, is_finished = corrections(genre, board, suspects, run)
    entries = [
        {"change": c.change, "unique": c.unique, "puzzle": typed.to_json(genre.layers, c.board)}
        for c in found
    ]
    lines = advice.corrections_in_words([(c.change, c.unique) for c in found], is_finished)
    reason = "\n".join([shown.reason, *lines])
    return replace(shown, reason=reason, data={**shown.data, "corrections": entries})


def grade(genre: Genre, board: Board, run: Run) -> Advice:
    return advice.grade(genre.model(board), run)
