"""The `cpsat` and `sat` engines, and the CNF, as they follow from the model."""

from unpuzzle.core.lazy import Lazy
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import Run
from unpuzzle.modelling.model import Model
from unpuzzle.models.traintracks import lemmas, model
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
    shortcuts={"anneal": Lazy(f"{__package__}.anneal:as_shortcut")},
)


def checked_tracks(puzzle: Puzzle, run: Run, limit: int) -> list[Track]:
    """For advice, which needs the SAT solver anyway, and so starts with it."""
    found = FORMULATION.portfolio(puzzle, run, limit, first="sat")
    return [checked(broken_rule, puzzle, track, str(run.engine)) for track in found]


def model_for_arguments(puzzle: Puzzle) -> Model:
    stated = model.rules(puzzle)
    stated.lemmas = lemmas.for_arguments
    return stated
