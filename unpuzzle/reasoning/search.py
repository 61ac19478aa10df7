"""Distinct solutions of a model, from one engine or from several that take turns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, islice
from typing import Any, TypeVar

from unpuzzle.base.errors import GaveUp
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.modelling.constraints.linear import Sum
from unpuzzle.modelling.model import Model
from unpuzzle.reasoning.optimising import Optimum, Search
from unpuzzle.reasoning.portfolio import Turn, in_turn

S = TypeVar("S")
#: Takes the model to solve, and how many solutions have been found so far. It gives the engines in
#: their order, each with the conflicts that it is allowed.
Plan = Callable[[Model, list[Any]], Iterable[tuple[str, int | None]]]
#: An engine that works on the puzzle, not on its model. It may raise `OverBudget`.
Shortcut = Callable[[Any, Run, int], Iterator[S]]

_ENGINES = "cpsat", "sat", "dfs"
#: Where clues are plenty, either solver is done well within this many.
_FIRST_CONFLICTS = 1_000
_HUNCH_CONFLICTS = 200_000


def alone(engine: str) -> Plan:
    return lambda model, found: [(engine, None)]


def starting_with(first: str, shortcuts: Iterable[str] = ()) -> Plan:
    """If the puzzle proves hard, the shortcuts and then the engine that suits it take over."""

    def plan(model: Model, found: list[Any]) -> Iterator[tuple[str, int | None]]:
        cpsat = _cpsat_if_present()
        start = cpsat if first == "cpsat" else first
        if start == "sat" and not shortcuts and not _is_arithmetic(model):
            yield "sat", None
            return
        yield start, _FIRST_CONFLICTS
        yield from ((name, None) for name in shortcuts)
        # Solutions that come easily are listed faster by CP-SAT.
        yield cpsat if _is_arithmetic(model) else start if len(found) > 2 else "sat", None

    return plan


@cache
def _cpsat_if_present() -> str:
    return "cpsat" if find_spec("ortools") else "sat"


def _is_arithmetic(model: Model) -> bool:
    """Large weights and numbers make poor clauses."""
    sums = [c.linear for c in model.constraints if isinstance(c, Sum)]
    sums += [model.objective.cost] if model.objective else []
    terms = (term for linear in sums for term in linear.terms)
    return any(abs(weight) > 1 or x.is_binary for weight, x in terms)


def solutions(
    model: Model,
    plan: Plan,
    run: Run,
    limit: int,
    read: Callable[[Set[int]], S],
    shortcuts: Mapping[str, Shortcut[S]] = {},
) -> Iterator[S]:
    """Not yet checked. If time runs out before the best is proved, the best so far comes first."""
    known: list[S] = []
    if model.objective:
        optimum = Optimum(model, model.objective, run)
        try:
            _pursue(optimum, plan(model, known), run)
        except GaveUp:
            yield from [] if optimum.best is None else [read(optimum.best)]
            raise
        if optimum.best is None:
            return
        known.append(read(optimum.best))
        model, shortcuts = optimum.costing_at_most(optimum.cost), {}

    def turns(found: list[S]) -> Iterator[Turn[S]]:
        for turn, (name, conflicts) in enumerate(plan(model, found)):
            if (turn, name) == (0, "sat") and model.hunches:
                yield name, map(read, _on_a_hunch(model, run))
            if name in shortcuts:
                yield name, shortcuts[name](model.puzzle, run, limit)
            elif name in _ENGINES:
                yield name, _begun(_engine(name, conflicts, run), model, run, limit, read)

    yield from islice(chain(known, in_turn(turns, run, known)), limit)


def _begun(
    search: Search, model: Model, run: Run, limit: int, read: Callable[[Set[int]], S]
) -> Iterator[S]:
    yield from map(read, search(model, run, limit))


def _on_a_hunch(model: Model, run: Run) -> Iterator[Set[int]]:
    """One solution at most. It never runs to its end, since finding no more proves nothing."""
    search = _engine("sat", _HUNCH_CONFLICTS, run)
    for kept in range(len(model.hunches), 0, -1):
        narrowed = model.copy()
        narrowed.constraints += chain.from_iterable(model.hunches[:kept])
        with suppress(OverBudget):
            if found := list(search(narrowed, run, 1)):
                yield from found
                break
    raise OverBudget


def _pursue(optimum: Optimum, turns: Iterable[tuple[str, int | None]], run: Run) -> None:
    for name, conflicts in turns:
        if name in _ENGINES:
            run.engine = name
            with suppress(OverBudget):
                return optimum.pursue(_engine(name, conflicts, run), optimises=name == "cpsat")
    raise GaveUp("every engine used up its turn")


def _engine(name: str, conflicts: int | None, run: Run) -> Search:
    with run.paused():
        module = import_module(f"unpuzzle.reasoning.engines.{name}")
    return partial(module.solutions, **({} if conflicts is None else {"conflicts": conflicts}))


def at_its_best(model: Model, run: Run) -> Model:
    """A model without an objective, whose answers are the best ones of this."""
    if model.objective is None:
        return model
    optimum = Optimum(model, model.objective, run)
    _pursue(optimum, starting_with("cpsat")(model, []), run)
    return optimum.costing_at_most(optimum.cost)
