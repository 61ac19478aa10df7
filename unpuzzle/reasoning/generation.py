"""New puzzles from any rules: sample an answer, then drop clues while it stays the only one."""

from collections.abc import Callable, Mapping, Set
from contextlib import suppress
from random import Random
from typing import TypeVar

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders.clauses import Formula
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.engines.sat import ModelSolver

Place = TypeVar("Place")
Symbol = TypeVar("Symbol")

_SAMPLE_CONFLICTS = 100
_UNIQUENESS_CONFLICTS = 2_000


def sample(
    model: Model, share: float, chance: Random, run: Run, kept: Mapping[Name, bool]
) -> Answer | None:
    """A random answer with the `kept` values. A share of the rest are made true if they can be.

    A solver's own answer to rules without clues is as bare as can be.
    """
    names = model.names()
    free = [variable for name, variable in names.items() if name not in kept]
    with ModelSolver(Formula(model), run) as solver:
        solver.cnf.clauses += [[names[name] if kept[name] else -names[name]] for name in kept]
        if (true := solver.solve()) is None:
            return None
        for variable in chance.sample(free, round(share * len(free))):
            with suppress(OverBudget):
                if variable not in true:
                    true = solver.solve([variable], _SAMPLE_CONFLICTS) or true
            if variable in true:
                solver.cnf.add(variable)
    return model.answer(true)


def undecided(model: Model, answer: Answer, run: Run) -> Set[Name]:
    """Where a second answer differs from this one: nowhere, if it is proved that there is none."""
    names = model.names()
    with ModelSolver(Formula(model), run) as solver, suppress(OverBudget):
        solver.forbid({variable for name, variable in names.items() if name in answer})
        true = solver.solve(conflicts=_UNIQUENESS_CONFLICTS)
        return set() if true is None else answer ^ {n for n, v in names.items() if v in true}
    return names.keys()


def fewest_clues(
    clues: Mapping[Place, Symbol], suffice: Callable[[dict[Place, Symbol]], bool], chance: Random
) -> dict[Place, Symbol]:
    """Drop each clue, in a random order, if the rest suffice."""
    kept = dict(clues)
    for place in chance.sample(list(clues), len(clues)):
        if suffice(rest := {other: kept[other] for other in kept if other != place}):
            kept = rest
    return kept
