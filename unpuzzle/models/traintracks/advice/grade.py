"""How hard a puzzle is for a person."""

from collections.abc import Iterator, Sequence

from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import Status
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.deductions import (
    WHAT_IF_ROUNDS,
    Deduction,
    beyond_the_easy,
    propagate,
)
from unpuzzle.models.traintracks.advice.lattice import Known, Lattice
from unpuzzle.models.traintracks.engines.declarative import checked_tracks
from unpuzzle.models.traintracks.puzzle import GRADES, Puzzle
from unpuzzle.reasoning.steps.grading import score

_MEASURES = {
    "easy": "counts and single cells solve it",
    "medium": "it also needs loops, reachability or parity",
    "hard": "it also needs a short what-if",
    "expert": "it needs more than a short what-if",
}
#: A what-if adds its rounds to that of a medium step.
_EFFORTS = {"easy": 0, "medium": 2, "expert": 13}


def grade(puzzle: Puzzle, run: Run) -> Advice:
    if (solutions := len(checked_tracks(puzzle, run, 2))) != 1:
        reason = f"no grade: it has {'several solutions' if solutions else 'no solution'}"
        return Advice(reason, {"grade": None, "score": None}, Status.UNSOLVABLE)
    grades, efforts = zip(*_rounds(Lattice(puzzle), run), strict=True)
    name, points = max(grades, key=GRADES.index), score(efforts)
    return Advice(f"{name}, {points}: {_MEASURES[name]}", {"grade": name, "score": points})


def _rounds(lattice: Lattice, run: Run) -> Iterator[tuple[str, int]]:
    """The grade and the effort of each. Of what stays open, each row's worth is a round."""
    known = lattice.clues(lattice.puzzle)
    while True:
        run.check_time()
        known, _, is_stuck = propagate(lattice, known, rounds=1)
        yield "easy", _EFFORTS["easy"]
        if not (unknown := lattice.unknown(known)):
            return
        if is_stuck:
            name, found = beyond_the_easy(lattice, known, "hard")
            if not found:
                rows = (unknown & lattice.cells).bit_count() // lattice.puzzle.width
                yield from [("expert", _EFFORTS["expert"])] * (1 + rows)
                return
            depth = _shortest_what_if(lattice, known, found) if name == "hard" else 0
            yield name, _EFFORTS["medium"] + depth
            for deduction in found:
                known = deduction.after(known)


def _shortest_what_if(lattice: Lattice, known: Known, found: Sequence[Deduction]) -> int:
    for rounds in range(1, WHAT_IF_ROUNDS):
        for on, off, *_ in found:
            if propagate(lattice, Known(known.on | off, known.off | on), on | off, rounds)[1]:
                return rounds
    return WHAT_IF_ROUNDS
