"""How hard a puzzle is, from the steps that it needs."""

from collections import deque
from collections.abc import Iterable, Set
from math import log
from typing import NamedTuple

from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.steps.deducer import EFFORTS, Deducer, tier

#: What each grade means.
MEASURES = (
    "each step follows from one constraint",
    f"some steps need up to {EFFORTS[1]} constraints together",
    f"some steps need a what-if over as many as {EFFORTS[2]} constraints",
    "some steps need more than a short what-if",
)


class Rating(NamedTuple):
    tier: int
    score: float


def rate(model: Model, solution: Set[int], run: Run) -> Rating:
    """The model has one solution."""
    with Deducer(model, solution, (), run) as deducer:
        efforts = list(deducer.efforts())
    return Rating(tier(max(efforts, default=0)), score(efforts))


def score(efforts: Iterable[int]) -> float:
    """One hard step outweighs many easy ones."""
    return round(10 * log(1 + sum((effort + 1) ** 3 for effort in efforts)), 1)


def left_open(model: Model, solution: Set[int], most: int, run: Run) -> list[Name]:
    """What steps of at most this tier do not settle. If nothing, that proves the answer unique."""
    with Deducer(model, solution, (), run) as deducer:
        deque(deducer.efforts(EFFORTS[most], in_any_order=True), maxlen=0)
        if deducer.is_complete:
            return []
        true = deducer.state.true
    return [name for name, v in model.names().items() if v not in true and -v not in true]


def tier_of(model: Model, solution: Set[int], run: Run) -> int:
    """As `rate` gives it, but without going on once it is sure to be the last."""
    with Deducer(model, solution, (), run) as deducer:
        hardest = max(deducer.efforts(EFFORTS[-1]), default=0)
        return tier(hardest) if deducer.is_complete else len(EFFORTS)
