"""Why a puzzle is unsolvable: clues that conflict, and the smallest corrections."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.advice import Advice
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.corrections import (
    MAX_EXPLAINED_CELLS,
    Correction,
    corrections,
    larger_corrections,
)
from unpuzzle.models.traintracks.engines.declarative import model_for_arguments
from unpuzzle.models.traintracks.puzzle import Puzzle
from unpuzzle.models.traintracks.views import draw
from unpuzzle.reasoning.advice import conflict_in_words, corrections_in_words
from unpuzzle.reasoning.clues import ClueSolver, minimal_conflict

_SHOWN = 5


def explain(puzzle: Puzzle, run: Run) -> Advice:
    if len(puzzle.cells) > MAX_EXPLAINED_CELLS:
        raise GaveUp(f"only grids of up to {MAX_EXPLAINED_CELLS:,} cells are explained")
    # The conflict gets half the time, so that a hard one leaves some for the corrections.
    model, half = model_for_arguments(puzzle), run.time_limit and run.time_limit / 2
    conflict, minimal = minimal_conflict(model, replace(run, time_limit=half))
    found, finished = _corrections(puzzle, run)

    lines = [conflict_in_words(model, conflict, minimal, marked=True)] if conflict else []
    lines += corrections_in_words([(c.description, c.unique) for c in found], finished)
    data = {
        "conflict": [clue.to_json() for clue in conflict],
        "minimal": minimal,
        "corrections": [correction.to_json() for correction in found],
    }
    drawing = partial(draw.marked, puzzle, [clue[:2] for clue in conflict]) if conflict else None
    return Advice("\n".join(lines), data, drawing=drawing)


def _corrections(puzzle: Puzzle, run: Run) -> tuple[list[Correction], bool]:
    found: list[Correction] = []
    finished = False
    with suppress(GaveUp):
        for correction in _smallest(puzzle, run):
            found.append(correction)
            if sum(c.unique for c in found) == _SHOWN:
                break
        finished = True
    return sorted(found, key=lambda correction: not correction.unique)[:_SHOWN], finished


def _smallest(puzzle: Puzzle, run: Run) -> Iterator[Correction]:
    single = None
    for single in corrections(puzzle, run):
        yield single
    if single is None:
        with ClueSolver(model_for_arguments(puzzle), run) as solver:
            dropped = solver.fewest_to_drop([], solver.model.clues)
        yield from larger_corrections(puzzle, dropped or [], run)
