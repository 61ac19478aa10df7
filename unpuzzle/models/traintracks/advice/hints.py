"""Hints for a player: the marks that are wrong, or else the next steps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from unpuzzle.boards.lattice import Cell
from unpuzzle.core.advice import Advice
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import as_entries
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.mistakes import Blame, judged
from unpuzzle.models.traintracks.advice.steps import Step, steps
from unpuzzle.models.traintracks.advice.wording import clues_of, facts_of, worded
from unpuzzle.models.traintracks.formats.progress import Written, with_progress
from unpuzzle.models.traintracks.progress import Progress, beyond_what_is_known
from unpuzzle.models.traintracks.puzzle import GLYPHS, Clue, Puzzle
from unpuzzle.models.traintracks.views import draw
from unpuzzle.reasoning.formulation import STRENGTHS

_PICTURE = Lazy("unpuzzle.models.traintracks.views.hint:picture")
_READ_PICTURE = Lazy("unpuzzle.models.traintracks.photo.reader:read")


def hints(
    puzzle: Puzzle,
    run: Run,
    progress: Written | None = None,
    next_piece: bool = False,
    strength: str = STRENGTHS[-1],
) -> Iterator[Advice]:
    notes: Sequence[str] = ()
    if progress is not None:
        with run.paused():
            puzzle, notes = with_progress(puzzle, progress, _READ_PICTURE)
    is_apart = progress is not None or bool(puzzle.progress)
    found = _advice(puzzle, is_apart, next_piece, strength, run)
    return (replace(each, notes=notes) for each in found)


def _advice(
    puzzle: Puzzle, is_apart: bool, next_piece: bool, strength: str, run: Run
) -> Iterator[Advice]:
    marks = beyond_what_is_known(puzzle.marks, puzzle.progress)

    def showing(
        advice: Advice, facts: Progress, cells: Iterable[Cell] = (), clues: Sequence[Clue] = ()
    ) -> Advice:
        stars = [*(("cell", cell) for cell in cells), *(clue[:2] for clue in clues)]
        drawing = partial(draw.marked, puzzle, stars, progress=marks | {**facts})
        ringed = [where for what, where in stars if what == "cell"]
        picture = partial(_PICTURE, puzzle, {**marks}, facts, ringed, clues)
        return replace(advice, drawing=drawing if stars else None, picture=picture)

    verdict = judged(puzzle, marks if is_apart else None, run)
    if isinstance(verdict, Blame):
        data: dict[str, Any] = {"facts": [], "mistakes": as_entries(verdict.marks)}
        yield showing(Advice(verdict.reason, data, Status.UNSOLVABLE), {}, verdict.marks)
        return
    found = steps(puzzle, marks, verdict, run)
    for chain in _up_to_each_piece(found) if next_piece else ([step] for step in found):
        advice, facts, clues = worded(chain, strength), facts_of(chain), clues_of(chain)
        if next_piece:
            each = [worded([step], strength).to_json() for step in chain]
            advice = replace(advice, data={**advice.data, "steps": each})
        if strength == STRENGTHS[-1]:
            yield showing(advice, facts, facts, clues)
        else:  # Stars on the cells of a full line would give it away.
            yield showing(advice, {}, () if clues else facts, clues)
        marks |= facts
    if verdict.pieces.items() <= (puzzle.marks | marks).items():
        yield showing(Advice("The track is complete.", {"facts": []}), {})
    else:
        reason = "Nothing more is forced: from here the puzzle has several solutions."
        yield showing(Advice(reason, {"facts": []}, Status.UNSOLVABLE), {})


def _up_to_each_piece(found: Iterable[Step]) -> Iterator[list[Step]]:
    chain: list[Step] = []
    for step in found:
        chain.append(step)
        if any(fact in GLYPHS for fact in step.facts.values()):
            yield chain
            chain = []
    if chain:
        yield chain
