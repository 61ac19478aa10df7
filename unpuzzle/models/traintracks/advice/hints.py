"""Hints for a player: the marks that are wrong, or else the next steps."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from unpuzzle.core.advice import Advice
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import as_entries
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.mistakes import Mistakes, judged
from unpuzzle.models.traintracks.advice.steps import Step, steps
from unpuzzle.models.traintracks.formats.progress import Written, with_progress
from unpuzzle.models.traintracks.progress import Progress, beyond_what_is_known
from unpuzzle.models.traintracks.puzzle import GLYPHS, Puzzle
from unpuzzle.models.traintracks.views import draw

_READ_PICTURE = Lazy("unpuzzle.models.traintracks.photo.reader:read")


def hints(
    puzzle: Puzzle, run: Run, progress: Written | None = None, next_piece: bool = False
) -> Iterator[Advice]:
    notes: Sequence[str] = ()
    if progress is not None:
        with run.paused():
            puzzle, notes = with_progress(puzzle, progress, _READ_PICTURE)
    is_apart = progress is not None or bool(puzzle.progress)
    return (replace(each, notes=notes) for each in _advice(puzzle, is_apart, next_piece, run))


def _advice(puzzle: Puzzle, is_apart: bool, next_piece: bool, run: Run) -> Iterator[Advice]:
    marks = beyond_what_is_known(puzzle.marks, puzzle.progress)

    def showing(facts: Progress, wrong: Progress, *said: Any) -> Advice:
        stars = [("cell", cell) for cell in (*facts, *wrong)]
        drawing = partial(draw.marked, puzzle, stars, progress=marks | {**facts})
        picture = partial(
            Lazy("unpuzzle.models.traintracks.views.hint:picture"),
            puzzle,
            {**marks},
            facts,
            [*facts, *wrong],
            (),
        )
        return replace(Advice(*said), drawing=drawing if stars else None, picture=picture)

    verdict = judged(puzzle, marks if is_apart else None, run)
    if isinstance(verdict, Mistakes):
        data: dict[str, Any] = {"facts": [], "mistakes": as_entries(verdict.marks)}
        yield showing({}, verdict.marks, verdict.reason, data, Status.UNSOLVABLE)
        return
    found = steps(puzzle, marks, verdict, run)
    for chain in _up_to_each_piece(found) if next_piece else ([step] for step in found):
        facts = {cell: fact for step in chain for cell, fact in step.facts.items()}
        data = {"rule": chain[-1].rule, "facts": as_entries(facts)}
        if next_piece:
            data["steps"] = [step._asdict() | {"facts": as_entries(step.facts)} for step in chain]
        yield showing(facts, {}, "\n".join(step.reason for step in chain), data)
        marks |= facts
    if verdict.pieces.items() <= (puzzle.marks | marks).items():
        yield showing({}, {}, "The track is complete.", {"facts": []})
    else:
        reason = "Nothing more is forced: from here the puzzle has several solutions."
        yield showing({}, {}, reason, {"facts": []}, Status.UNSOLVABLE)


def _up_to_each_piece(found: Iterable[Step]) -> Iterator[list[Step]]:
    chain: list[Step] = []
    for step in found:
        chain.append(step)
        if any(fact in GLYPHS for fact in step.facts.values()):
            yield chain
            chain = []
    if chain:
        yield chain
