"""Why a puzzle is unsolvable: clues that conflict, and the smallest corrections."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from unpuzzle.base.errors import GaveUp, UsageError
from unpuzzle.base.phrases import listed
from unpuzzle.core.advice import Advice
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.clues import Clue, clues_of, switchboard
from unpuzzle.models.traintracks.advice.corrections import (
    MAX_EXPLAINED_CELLS,
    Correction,
    corrections,
    larger_corrections,
)
from unpuzzle.models.traintracks.formats import objects
from unpuzzle.models.traintracks.puzzle import Puzzle
from unpuzzle.models.traintracks.views import draw

_SHOWN = 5


def explain(puzzle: Puzzle, run: Run) -> Advice:
    if len(puzzle.cells) > MAX_EXPLAINED_CELLS:
        raise GaveUp(f"only grids of up to {MAX_EXPLAINED_CELLS:,} cells are explained")
    # The conflict gets half the time, so that a hard one leaves some for the corrections.
    conflict, minimal = _conflict(
        puzzle, replace(run, time_limit=run.time_limit and run.time_limit / 2)
    )
    found, finished = _corrections(puzzle, run)

    lines = []
    if conflict:
        least = ", and none of them can be left out" if minimal else ""
        lines.append(f"The clues marked * conflict{least}: {listed(conflict)}.")
    if found:
        lines.append("Any one of these would make it solvable:")
        lines += (
            f"  {c.description} ({'one solution' if c.unique else 'several solutions'})"
            for c in found
        )
    if not finished:
        lines.append("The time for explaining ran out, so there may be other corrections.")
    data = {
        "conflict": [clue.to_json() for clue in conflict],
        "minimal": minimal,
        "corrections": [
            {"change": c.description, "unique": c.unique, "puzzle": objects.write(c.puzzle)}
            for c in found
        ],
    }
    drawing = partial(draw.marked, puzzle, [clue[:2] for clue in conflict]) if conflict else None
    return Advice("\n".join(lines), data, drawing=drawing)


def _conflict(puzzle: Puzzle, run: Run) -> tuple[list[Clue], bool]:
    best: tuple[list[Clue], bool] = [], False
    with suppress(GaveUp), switchboard(puzzle, run) as board:
        if (clash := board.clash(clues_of(puzzle))) is None:
            raise UsageError(f"{puzzle.name} has a solution, so there is nothing to explain")
        for best in board.shrunk(clash):  # noqa: B007
            run.check_time()
    return best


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
        with switchboard(puzzle, run) as board:
            dropped = board.fewest_to_drop([], clues_of(puzzle))
        yield from larger_corrections(puzzle, dropped or [], run)
