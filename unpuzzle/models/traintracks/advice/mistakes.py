"""A solution that keeps a player's marks, or else the marks that are wrong."""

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


class Mistakes(NamedTuple):
    reason: str
    marks: Progress


def judged(puzzle: Puzzle, marks: Progress | None, run: Run) -> Track | Mistakes:
    """`marks` say more than the puzzle does. None stands for a player who has not said."""
    tracks = checked_tracks(puzzle, run, 2 if marks else 1)
    if not tracks:
        return _in_the_puzzle(puzzle, run, has_progress=marks is not None)
    if not marks:
        return tracks[0]
    if fitting := [track for track in tracks if not untrue_of(track, marks)]:
        return fitting[0]
    if len(tracks) == 1:
        return _never_true(untrue_of(tracks[0], marks))
    return _among_several(puzzle, marks, run)


def model_with(puzzle: Puzzle, marks: Progress) -> tuple[Model, list[Clue]]:
    """The puzzle's model with each mark as one more clue, and those clues."""
    model, clues = model_for_arguments(puzzle), [Clue("cell", *mark) for mark in marks.items()]
    with model.rule("the player's marks stay"):
        for clue in clues:
            model.add(conditions_of(model, clue), clue=clue)
    return model, clues


def _fits_its_cell(puzzle: Puzzle, cell: Cell, mark: str) -> bool:
    sides = sides_of(mark).union(exits := puzzle.exits_at(cell))
    return len(sides) <= 2 and sides <= {*exits, *puzzle.edges_at(cell)}


def _among_several(puzzle: Puzzle, marks: Progress, run: Run) -> Track | Mistakes:
    possible = {cell: mark for cell, mark in marks.items() if _fits_its_cell(puzzle, cell, mark)}
    model, own = model_with(puzzle, possible)
    printed = [clue for clue in model.clues if clue not in own]
    variables = model.names()
    with ClueSolver(model, run) as solver:

        def track_keeping(*clues: Clue) -> Track | None:
            if (true := solver.keeping([*printed, *clues])) is None:
                return None
            names = {name for name, variable in variables.items() if variable in true}
            return checked(broken_rule, puzzle, track_of(puzzle, names), "sat")

        if possible == marks and (track := track_keeping(*own)):
            return track
        unseen = marks
        for clue in own:
            if clue.where in unseen and (track := track_keeping(clue)):
                unseen = untrue_of(track, unseen)
        if unseen:
            return _never_true(unseen)
        clashing = {clue.where: clue.value for clue in solver.fewest_to_drop(printed, own) or []}
    reason = "Each of your marks is in some solution, but none has them all"
    return Mistakes(f"{reason}: take out {_named(clashing)}.", clashing)


def _never_true(marks: Progress) -> Mistakes:
    return Mistakes(f"Something is wrong: take out {_named(marks)}.", marks)


def _named(marks: Progress) -> str:
    def name(mark: str) -> str:
        if not sides_of(mark):
            return "cross" if mark == "empty" else "track mark"
        return f"track through the {listed(SIDE_NAMES[side] for side in mark)}"

    return listed(f"your {name(mark)} at {place(cell)}" for cell, mark in sorted(marks.items()))


def _in_the_puzzle(puzzle: Puzzle, run: Run, has_progress: bool) -> Mistakes:
    """Marks written into a puzzle cannot be told from its clues, so any of them may be blamed."""
    if has_progress:
        return Mistakes("The puzzle itself has no solution, whatever your marks are.", {})
    model = model_for_arguments(puzzle)
    counts, marks = (
        [c for c in model.clues if (c.what == "cell") == is_mark] for is_mark in (False, True)
    )
    with ClueSolver(model, run) as solver:
        wrong = solver.fewest_to_drop(counts, marks) or []
    reason = f"Something is wrong: no track fits until you take out {listed(wrong)}."
    if not wrong:
        reason = "Something is wrong with the counts or the ends: no track fits them."
    return Mistakes(reason, {clue.where: clue.value for clue in wrong})
