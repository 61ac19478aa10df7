"""Solving a puzzle, and checking a person's solution."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path
from typing import Any

from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import GaveUp, OutOfTime, UsageError, unknown_choice
from unpuzzle.base.phrases import quoted
from unpuzzle.core.engine import Bulk, Engine
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import loaded
from unpuzzle.core.outcome import Judgement, Outcome, Status
from unpuzzle.core.puzzle import AnyPuzzle, notes_of, rivals_of
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run
from unpuzzle.models import registry
from unpuzzle.solvers import backends
from unpuzzle.text.lines import lines_of
from unpuzzle.text.sources import Source

Progress = Callable[[str], None]

_RIVAL_SECONDS = 1.0
_LONGEST = 21 * 24 * 3600  # The system cannot wait much longer for a program.


def check_time_limit(seconds: float | None) -> None:
    if seconds is not None and not 0 < seconds < _LONGEST:
        raise UsageError("the time limit must be more than 0 seconds, and under three weeks")


@dataclass(frozen=True)
class Request:
    """How to solve puzzles of one kind. It is checked once, and can be sent to a worker."""

    kind: Kind[Any, Any]
    engine: str
    solver: str | None = None
    time_limit: float | None = None
    threads: int | None = None
    seed: int = 0
    options: Mapping[str, Any] = field(default_factory=dict)
    #: If not, the engine only makes a start.
    is_named: bool = True

    def __post_init__(self) -> None:
        if self.engine not in self.kind.engines:
            raise unknown_choice("engine", self.engine, self.kind.engines)
        if self.is_named and not (engine := self.method).is_present:
            raise UsageError(
                f"the {self.engine} engine needs {engine.needs}, which is not installed"
            )
        if self.solver is not None:
            if not self.method.uses_sat:
                raise UsageError(f"the {self.engine} engine uses no SAT solver")
            object.__setattr__(self, "solver", backends.full_name(self.solver))
        check_time_limit(self.time_limit)
        if self.threads is not None and not 1 <= self.threads <= 1024:
            raise UsageError("the number of threads must be from 1 to 1024")
        if not 0 <= self.seed < 2**31:
            raise UsageError(f"the seed must be from 0 to {2**31 - 1}")
        self.kind.check_options("solve", self.options)

    @classmethod
    def of(
        cls, kind: Kind[Any, Any], engine: str | None, solver: str | None = None, **settings: Any
    ) -> "Request":
        """`engine` may be "sat:glucose4". With none, the first that suits `solver` is taken."""
        is_named = bool(engine or solver)
        if engine is None:
            suitable = (name for name, e in kind.engines.items() if e.uses_sat or not solver)
            engine = next(suitable, next(iter(kind.engines)))
        engine, _, named = engine.partition(":")
        return cls(kind, engine, named or solver, **settings, is_named=is_named)

    @property
    def label(self) -> str:
        return f"{self.engine}:{self.solver}" if self.solver else self.engine

    @property
    def method(self) -> Engine:
        return self.kind.engines[self.engine]

    @property
    def bulk(self) -> Bulk | None:
        """The engine's way through many puzzles at once, if it has one for these options."""
        bulk = self.method.bulk
        return bulk if bulk and self.options.get(bulk.option) else None

    def solve(
        self,
        puzzle: AnyPuzzle,
        on_progress: Progress | None = None,
        on_step: Callable[[Any], None] | None = None,
    ) -> Result[Any, Any]:
        portfolio = None if self.is_named else self.kind.portfolio
        search = loaded(portfolio or self.method.search)
        solve = loaded(self.kind.solve)
        run = Run(self.time_limit, self.solver, self.threads, self.seed, on_progress, on_step)
        try:
            outcome = solve(puzzle, search, run, **self.options)
        except GaveUp as error:
            outcome = Outcome(
                Status.UNKNOWN, (), str(error), timed_out=isinstance(error, OutOfTime)
            )
        seconds = run.seconds
        if outcome.status is Status.UNSOLVABLE and (remark := rival_remark(puzzle)):
            outcome = outcome._replace(reason=f"{outcome.reason}; {remark}")
        engine = self.label if self.is_named else run.engine or self.label
        return Result.of(self.kind, puzzle, engine, outcome, seconds, run.stats)

    def given_up(self, puzzle: AnyPuzzle, reason: str) -> Result[Any, Any]:
        """The result of a run that went wrong."""
        return Result.of(
            self.kind, puzzle, self.label, Outcome(Status.UNKNOWN, reason=reason), 0, {}
        )


def kind_of(puzzle: AnyPuzzle) -> Kind[Any, Any]:
    if not isinstance(getattr(puzzle, "kind", None), str):
        raise UsageError(f"a puzzle from load() or parse() is needed, not {type(puzzle).__name__}")
    return registry.find(puzzle.kind)


@typed
def solve(
    puzzle: AnyPuzzle,
    engine: str | None = None,
    time_limit: float | None = None,
    *,
    solver: str | None = None,
    threads: int | None = None,
    seed: int = 0,
    on_progress: Progress | None = None,
    on_step: Callable[[Any], None] | None = None,
    **options: Any,
) -> Result[Any, Any]:
    """Solve a puzzle. `options` are its kind's own, such as `unique=True`."""
    settings = {"time_limit": time_limit, "threads": threads, "seed": seed, "options": options}
    return Request.of(kind_of(puzzle), engine, solver, **settings).solve(
        puzzle, on_progress, on_step
    )


def rival_remark(puzzle: AnyPuzzle) -> str:
    """A wrong "no" costs most, so the other known readings of the text get a brief try first."""
    rivals = rivals_of(puzzle)
    for condition, other in rivals:
        if solve(other, time_limit=_RIVAL_SECONDS / len(rivals)).status is Status.SOLVED:
            return f"but it has a solution if {condition}"
    return ""


@typed
def check(puzzle: AnyPuzzle, solution: Any) -> Judgement:
    """Judge a solution: text, a file's `Path`, JSON data, a result or a result's `solution`."""
    kind = kind_of(puzzle)
    if isinstance(solution, Result):
        solution = solution.solution
    elif isinstance(solution, Path):
        solution = "\n".join(Source(solution).lines())
    elif isinstance(solution, list | dict):
        solution = _as_json(solution)
    if isinstance(solution, str) and kind.marking:
        judgement = kind.marking.judge(puzzle, list(lines_of(solution)))
    else:
        solution = read_solution(puzzle, solution) if isinstance(solution, str) else solution
        judgement = Judgement.of(_fault(kind, puzzle, solution))
    return replace(judgement, notes=[*notes_of(puzzle), *notes_of(solution)])


def _as_json(solution: object) -> str:
    try:
        return json.dumps(solution)
    except (TypeError, ValueError) as error:
        raise _no_solution(solution) from error


def _no_solution(value: object) -> UsageError:
    forms = "text, a Path, JSON data, a result or a result's solution"
    return UsageError(f"a solution to this puzzle is {forms}, unlike {quoted(repr(value))}")


def _fault(kind: Kind[Any, Any], puzzle: AnyPuzzle, solution: Any) -> str | None:
    if solution is None:
        return "it is None"
    try:
        broken = kind.check(puzzle, solution)
    except (AttributeError, TypeError) as error:
        raise _no_solution(solution) from error
    if not broken:
        return kind.marking.audit(puzzle, solution) if kind.marking else None
    fitting = (
        condition for condition, other in rivals_of(puzzle) if not kind.check(other, solution)
    )
    return "; but it is right if ".join([broken, *islice(fitting, 1)])


def read_solution(puzzle: AnyPuzzle, text: str) -> Any:
    kind = kind_of(puzzle)
    if kind.read_solution is None:
        raise UsageError(f"{kind.name} cannot read a solution from text")
    return kind.read_solution(puzzle, list(lines_of(text)))
