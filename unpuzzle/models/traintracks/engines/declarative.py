"""The `cpsat` and `sat` engines, and the CNF, as they follow from the model."""

from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks import model
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.puzzle import Puzzle, Track
from unpuzzle.reasoning.formulation import Formulation

FORMULATION = Formulation[Puzzle, Track](
    model.rules,
    model.track_of,
    size=lambda puzzle: puzzle.width * puzzle.height,
    noun="track",
    legend=(
        "Rows and columns count from 0 at the top left.",
        "track(r,c): the cell holds a piece.",
        "joined(r,c,s,d): the track runs between the cells (r,c) and (s,d).",
    ),
)


def checked_tracks(puzzle: Puzzle, run: Run, limit: int) -> list[Track]:
    found = FORMULATION.solutions("sat", puzzle, run, limit)
    return [checked(broken_rule, puzzle, track, "sat") for track in found]
