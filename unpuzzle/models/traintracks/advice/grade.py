"""How hard a puzzle is for a person."""

from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import Status
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.deductions import solves
from unpuzzle.models.traintracks.advice.lattice import Lattice
from unpuzzle.models.traintracks.engines.declarative import checked_tracks
from unpuzzle.models.traintracks.puzzle import Puzzle

_MEASURES = {
    "easy": "counts and single cells solve it",
    "medium": "it also needs loops, reachability or parity",
    "hard": "it also needs a short what-if",
}


def grade(puzzle: Puzzle, run: Run) -> Advice:
    if (solutions := len(checked_tracks(puzzle, run, 2))) != 1:
        reason = f"no grade: it has {'several solutions' if solutions else 'no solution'}"
        return Advice(reason, {"grade": None}, Status.UNSOLVABLE)
    lattice = Lattice(puzzle)
    for name, measure in _MEASURES.items():
        if solves(lattice, lattice.clues(puzzle), name, run):
            return Advice(f"{name}: {measure}", {"grade": name})
    return Advice("expert: it needs more than a short what-if", {"grade": "expert"})
