"""From a kind's one statement of its rules, its engines, its questions and its CNF."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any, Generic

from unpuzzle.base.errors import GaveUp
from unpuzzle.base.phrases import plural, printable
from unpuzzle.core.engine import Engine
from unpuzzle.core.options import Option
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.parts.exchange import CnfCodec, Encoding
from unpuzzle.core.puzzle import P, S
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints import count_true
from unpuzzle.modelling.model import Answer, Model
from unpuzzle.reasoning.portfolio import Turn, in_turn

OPTIONS = [
    Option("unique", "solve", "Prove that there is one solution, or show a second."),
    Option("all", "solve", "List every solution."),
    Option(
        "encoding",
        "export",
        "How separate pieces are ruled out.",
        str,
        None,
        ["lfsr", "elimination"],
    ),
]

#: Listing stops once the solutions hold this many cells, which is about 500 MB.
_MAX_LISTED_CELLS = 5_000_000
#: Where clues are plenty, either solver is done well within this many.
_FIRST_CONFLICTS = 1_000


@dataclass(frozen=True)
class Formulation(Generic[P, S]):
    model: Callable[[P], Model]
    #: Reads a solution from the names of the true answer variables.
    solution: Callable[[P, Set[Name]], S]
    size: Callable[[P], int]
    #: What a solution is called.
    noun: str = "answer"
    #: Lines that explain the answer variables to a reader of the CNF.
    legend: Sequence[str] = ()
    #: Engines that are worth a turn on some hard puzzles. On others they raise `OverBudget`.
    shortcuts: Mapping[str, Callable[[P, Run, int], Iterator[S]]] = field(default_factory=dict)

    @property
    def engines(self) -> dict[str, Engine]:
        cpsat, sat, dfs = (partial(self.solutions, name) for name in ("cpsat", "sat", "dfs"))
        return {
            "cpsat": Engine("CP-SAT, with a circuit for a path or a loop", cpsat, needs="ortools"),
            "sat": Engine("CNF, with stray pieces cut as they appear", sat, uses_sat=True),
            "dfs": Engine("propagation and backtracking, the baseline", dfs, language="Python"),
        }

    @property
    def codec(self) -> CnfCodec[P, S]:
        return CnfCodec(self.encode, self.solution)

    def portfolio(self, puzzle: P, run: Run, limit: int, first: str = "cpsat") -> Iterator[S]:
        """One engine starts. If the puzzle proves hard, the shortcuts and then `sat` take over."""
        first = first if find_spec("ortools") else "sat"

        def turns(found: list[S]) -> Iterator[Turn[S]]:
            yield first, self.solutions(first, puzzle, run, limit, conflicts=_FIRST_CONFLICTS)
            for name, search in self.shortcuts.items():
                yield name, search(puzzle, run, limit)
            # Solutions that come easily are listed faster by CP-SAT.
            last = first if len(found) > 2 else "sat"
            yield last, self.solutions(last, puzzle, run, limit)

        return in_turn(turns, run, limit)

    def solutions(self, engine: str, puzzle: P, run: Run, limit: int, **budget: int) -> Iterator[S]:
        """Distinct solutions, not yet checked, until there are no more or as many as asked."""
        with run.paused():
            module = import_module(f"unpuzzle.reasoning.engines.{engine}")
        search = partial(module.solutions, **budget)
        with run.building():
            model = self.model(puzzle)
            names = model.names()
        if model.objective is not None:
            search = partial(_cheapest, search)
        for true in search(model, run, limit):
            yield self.solution(puzzle, {name for name, v in names.items() if v in true})

    def solve(
        self,
        puzzle: P,
        search: Callable[[P, Run, int], Iterator[S]],
        run: Run,
        unique: bool = False,
        all: bool = False,
    ) -> Outcome[S]:
        """One solution, proof that it is the only one, or all of them, from any engine."""
        limit = max(2, _MAX_LISTED_CELLS // self.size(puzzle)) if all else 2 if unique else 1
        found: list[S] = []
        stopped = ""
        try:
            for solution in search(puzzle, run, limit):
                found.append(solution)
                run.report(f"{plural(len(found), 'solution')} so far")
        except GaveUp as error:
            if not found:
                raise
            stopped = str(error)
        if not found:
            reason = f"no {self.noun} keeps every rule and every clue"
            return Outcome(Status.UNSOLVABLE, reason=reason)
        if all and len(found) == limit:
            stopped = "no more fit in memory"
        return _with_cost(_outcome(tuple(found), stopped, unique, all), stopped, run)

    def encode(self, puzzle: P, encoding: str | None = None) -> Encoding:
        from unpuzzle.encoders import clauses

        model = self.model(puzzle)
        cnf, encoding = clauses.local(model), encoding or clauses.default_encoding(model)
        clauses.complete(cnf, model, encoding)
        cnf.names = model.names()
        legend = [
            *self.legend,
            "Projected on the named variables, the models are exactly the solutions.",
            f"The rules are: {ascii(printable('; '.join(model.rules)))[1:-1]}.",
            f"Separate pieces are ruled out by the {encoding} encoding.",
            *["The count to minimise is left out."] * (model.objective is not None),
        ]
        return Encoding(cnf, legend)


def answer_json(result: Result[Any, Answer]) -> dict[str, Any]:
    first, *others = (sorted(map(list, answer)) for answer in result.solutions)
    return {"answer": first} | ({"alternatives": others} if others else {})


def _outcome(found: tuple[S, ...], stopped: str, unique: bool, all: bool) -> Outcome[S]:
    facts: dict[str, object] = {}
    reason, verdict = "", None
    if unique:
        facts["unique"] = False if len(found) > 1 else None if stopped else True
        reason = "the solution is unique" if len(found) == 1 else "the solution is not unique"
        verdict = Status.UNSOLVABLE if len(found) > 1 else None
    if all:
        facts |= {"solutions": len(found), "complete": not stopped}
        reason = f"the puzzle has exactly {plural(len(found), 'solution')}"
    if stopped:
        reason = f"{stopped} after {plural(len(found), 'solution')}, and there may be more"
        verdict = Status.UNKNOWN
    return Outcome(Status.SOLVED, found, reason, facts, verdict)


def _cheapest(search: Callable[..., Any], model: Model, run: Run, limit: int) -> Iterator[set[int]]:
    """Ask for a cheaper solution until there is none. The statistics keep the cost."""
    objective, best = model.objective or (), None

    def costing_at_most(cost: int) -> Model:
        bounded = model.copy()
        bounded.objective = None
        bounded.at_most(objective, cost)
        return bounded

    run.stats["cost"] = cost = len(objective) + 1
    try:
        while (true := next(search(costing_at_most(cost - 1), run, 1), None)) is not None:
            best, cost = true, count_true(objective, true)
            run.stats["cost"] = cost
            run.report(f"a cost of {cost} so far")
    except GaveUp:
        yield from [best] if best is not None else ()
        raise
    run.stats["lower_bound"] = cost
    if best is not None:
        yield from [best] if limit == 1 else search(costing_at_most(cost), run, limit)


def _with_cost(outcome: Outcome[S], stopped: str, run: Run) -> Outcome[S]:
    if (cost := run.stats.get("cost")) is None:
        return outcome
    minimal = "lower_bound" in run.stats
    reason = "; ".join(filter(None, [f"the least cost is {cost}", outcome.reason]))
    return outcome._replace(
        facts={**outcome.facts, "cost": cost, "minimal": minimal},
        reason=reason if minimal else f"{stopped}, so {cost} is not proved to be the least cost",
    )
