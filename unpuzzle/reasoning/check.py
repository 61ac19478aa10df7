"""Judges an answer by evaluating the constraints. No solver is involved."""

from collections.abc import Callable, Set

from unpuzzle.base.phrases import listed
from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Name, written
from unpuzzle.modelling.constraints import Constraint, Route
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.engines.dfs import Search


def broken_rule(
    model: Model, answer: Set[Name], where: Callable[[Name], str | None] = lambda name: None
) -> str | None:
    names = model.names()
    if strangers := answer - names.keys():
        return f"{written(min(strangers))} is not a variable of the answer"
    true = {names[name] for name in answer}
    faults = _faults(model, true | _visits(model, true))
    if faults and len(names) < model.size:
        # The answer leaves the auxiliary variables open, and other values may do.
        fixed = [v if v in true else -v for v in names.values()]
        if (completed := next(Search(model, Run()).solutions(fixed), None)) is not None:
            faults = _faults(model, completed)
    if not faults:
        return None
    helpers = set(range(1, model.size + 1)).difference(names.values())
    constraint, rule = min(
        faults, key=lambda f: not helpers.isdisjoint(map(abs, getattr(f[0], "literals", ())))
    )
    if constraint.clue is not None:
        return f'it breaks the rule "{rule}", for {model.describe(constraint.clue)}'
    variables = set(map(abs, getattr(constraint, "literals", ())))
    involved = [name for name, variable in names.items() if variable in variables]
    places = filter(None, map(where, [name for name in involved if name in answer] or involved[:1]))
    at = listed(list(dict.fromkeys(places))[:4])
    return f'it breaks the rule "{rule}"' + f", at {at}" * bool(at)


def _visits(model: Model, true: Set[int]) -> set[int]:
    """The auxiliary variables of the nodes that paths and loops pass through."""
    return {
        route.edges.visits[node]
        for route in model.constraints
        if isinstance(route, Route) and not route.edges.visits.is_answer
        for node, edges in route.edges.at.items()
        if node in route.ends or not true.isdisjoint(edges.values())
    }


def _faults(model: Model, true: Set[int]) -> list[tuple[Constraint, str]]:
    return [(c, rule) for c in model.constraints if (rule := c.broken(true)) is not None]
