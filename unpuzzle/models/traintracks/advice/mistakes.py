"""A player's marks, put to the shared judge, and the wrong ones named as pieces."""

from typing import NamedTuple

from unpuzzle.base.phrases import listed
from unpuzzle.boards.lattice import Cell, place
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.modelling.model import Model
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.engines.declarative import checked_tracks, model_for_arguments
from unpuzzle.models.traintracks.model import conditions_of, track_of
from unpuzzle.models.traintracks.progress import Progress, sides_of, untrue_of
from unpuzzle.models.traintracks.puzzle import SIDE_NAMES, Clue, Puzzle, Track
from unpuzzle.reasoning.clues import ClueSolver
from unpuzzle.reasoning.mistakes import Mistakes, judged_by_clauses


class Blame(NamedTuple):
    reason: str
    marks: Progress


def judged(puzzle: Puzzle, marks: Progress | None, run: Run) -> Track | Blame:
    """`marks` say more than the puzzle does. None stands for a player who has not said."""
    tracks = checked_tracks(puzzle, run, 2 if marks else 1)
    if not tracks:
        return _in_the_puzzle(puzzle, run, has_progress=marks is not None)
    if fitting := [track for track in tracks if not untrue_of(track, marks or {})]:
        return fitting[0]
    assert marks
    # One solution settles it, with no second model to build.
    verdict = Mistakes(sorted(untrue_of(tracks[0], marks)), are_never_true=True)
    if len(tracks) > 1:
        model = model_for_arguments(puzzle)
        claims = {cell: _claim(model, cell, mark) for cell, mark in marks.items()}
        found = judged_by_clauses(model, claims, run)
        assert found is not None
        if not isinstance(found, Mistakes):
            return checked(broken_rule, puzzle, track_of(puzzle, model.answer(found)), "sat")
        verdict = found
    wrong = {cell: marks[cell] for cell in verdict.marks}
    return Blame(verdict.in_words(_named(wrong)), wrong)


def _claim(model: Model, cell: Cell, mark: str) -> list[list[int]]:
    """A fork, or track that leaves the grid where no end is, can never hold."""
    sides = sides_of(mark).union(exits := model.puzzle.exits_at(cell))
    if len(sides) > 2 or not sides <= {*exits, *model.puzzle.edges_at(cell)}:
        return [[]]
    return [[each] for each in model.literals(conditions_of(model, Clue("cell", cell, mark)))]


def _named(marks: Progress) -> str:
    def name(mark: str) -> str:
        if not sides_of(mark):
            return "cross" if mark == "empty" else "track mark"
        return f"track through the {listed(SIDE_NAMES[side] for side in mark)}"

    return listed(f"your {name(mark)} at {place(cell)}" for cell, mark in sorted(marks.items()))


def _in_the_puzzle(puzzle: Puzzle, run: Run, has_progress: bool) -> Blame:
    """Marks written into a puzzle cannot be told from its clues, so any of them may be blamed."""
    if has_progress:
        return Blame("The puzzle itself has no solution, whatever your marks are.", {})
    model = model_for_arguments(puzzle)
    counts, marks = (
        [c for c in model.clues if (c.what == "cell") == is_mark] for is_mark in (False, True)
    )
    with ClueSolver(model, run) as solver:
        wrong = solver.fewest_to_drop(counts, marks) or []
    reason = f"Something is wrong: no track fits until you take out {listed(wrong)}."
    if not wrong:
        reason = "Something is wrong with the counts or the ends: no track fits them."
    return Blame(reason, {clue.where: clue.value for clue in wrong})
