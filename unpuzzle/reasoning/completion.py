"""Values for the variables that a person's answer leaves open. The checker still judges them."""

from collections.abc import Set

from unpuzzle.core.run import Run
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.clues import ClueSolver

_SECONDS = 20


def completion(model: Model, true: Set[int]) -> set[int] | Constraint:
    """The true variables of a solution with this answer, or else a constraint that rules it out."""
    fixed, stated = model.copy(), [c for c in model.constraints if c.rule]
    fixed.lemmas = None
    with fixed.rule(""):
        fixed.add_clauses([(v if v in true else -v,) for v in model.answer_variables()])
    with ClueSolver(fixed, Run(_SECONDS), lambda c: id(c) if c.rule else None) as solver:
        if (found := solver.keeping(map(id, stated))) is not None:
            return found
        # The shortest start of the rules that already fails ends in the one to blame.
        holding, failing = -1, len(stated)
        while failing - holding > 1:
            if solver.keeping(map(id, stated[: (middle := (holding + failing) // 2)])) is None:
                failing = middle
            else:
                holding = middle
    return stated[failing - 1] if failing else fixed.constraints[-1]
