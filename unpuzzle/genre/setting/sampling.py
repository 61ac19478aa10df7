"""Random answers, and a second answer beside a known one."""

from collections.abc import Mapping, Set
from contextlib import suppress
from random import Random

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders.clauses import Formula
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.modelling.variables import Integers
from unpuzzle.reasoning.engines.sat import ModelSolver

_FIRST_CONFLICTS, _NUDGE_CONFLICTS, _RIVAL_CONFLICTS = 20_000, 50, 5_000
#: It stops nudging after so many in a row that fail.
_PATIENCE = 12


def sample(
    model: Model, share: float, chance: Random, run: Run, kept: Mapping[Name, bool] = {}
) -> Answer | None:
    """An answer with the `kept` facts, or None if none is found soon.

    A solver's own answer is as bare and as regular as can be, so random facts are made true one
    after another, for as long as they can be.
    """
    names, wishes = model.names(), list[int]()
    for family in model.answer_families:
        if isinstance(family, Integers):
            wishes += (chance.choice(variable.integer.literals) for variable in family.values())
        else:
            wishes += chance.sample(family.indices, round(share * len(family)))
    chance.shuffle(wishes)
    if not model.constraints:  # Nothing else would keep a solver from making all the rest true.
        wishes += (-variable for variable in model.answer_variables())
        wishes = list({abs(wish): wish for wish in reversed(wishes)}.values())
    with ModelSolver(Formula(model), run) as solver, suppress(OverBudget):
        solver.cnf.clauses += [(names[n] if kept[n] else -names[n],) for n in kept if n in names]
        if (true := solver.solve(conflicts=_FIRST_CONFLICTS)) is None:
            return None
        failures = 0
        for wish in wishes:
            with suppress(OverBudget):
                true = true if wish in true else solver.solve([wish], _NUDGE_CONFLICTS) or true
            if wish in true:
                solver.cnf.add(wish)
            if (failures := 0 if wish in true else failures + 1) == _PATIENCE:
                break
        return model.answer(true)
    return None


def rival(model: Model, true: Set[int], run: Run) -> Answer | None:
    """Another answer, or None if it is proved that there is none. It may raise `OverBudget`."""
    with ModelSolver(Formula(model), run) as solver:
        solver.forbid(true)
        found = solver.solve(conflicts=_RIVAL_CONFLICTS)
    return None if found is None else model.answer(found)
