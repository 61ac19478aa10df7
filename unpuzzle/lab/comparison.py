"""Runs several engines on the same puzzles, and holds what came of it."""

import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby, product
from typing import Any

from unpuzzle.api.solving import Request, kind_of
from unpuzzle.base.arguments import check_type, typed
from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import plural, printable
from unpuzzle.batch.executors import backend_for, mapped
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.lab.own import Function, OwnRequest
from unpuzzle.lab.timing import Task, measure_here, repeated
from unpuzzle.lab.trial import Trial, agree

DEFAULT_TIME_LIMIT = 10.0
DEFAULT_MEMORY_LIMIT = 4096.0


Engines = str | Function | Mapping[str, str | Function] | Iterable[str | Function] | None


@dataclass(repr=False)
class Comparison:
    kind: Kind[Any, Any]
    requests: Sequence[Request]
    repeat: int = 1
    memory_limit: float = DEFAULT_MEMORY_LIMIT
    jobs: int = 1
    cluster: str | None = None
    #: By puzzle, then by engine. It grows as runs finish, so an interruption loses none.
    trials: list[Trial] = field(default_factory=list)
    #: Whether Ctrl-C ended it early.
    interrupted: bool = False

    @classmethod
    def plan(
        cls,
        kind: Kind[Any, Any],
        engines: Engines,
        time_limit: float,
        threads: int | None,
        seed: int,
        **settings: Any,
    ) -> "Comparison":
        shared: dict[str, Any] = {
            "time_limit": time_limit,
            "threads": 1 if threads is None else threads,
            "seed": seed,
        }
        requests = [
            Request.of(kind, engine, **shared)
            if isinstance(engine, str)
            else OwnRequest.calling(engine, kind, name, **shared)
            for name, engine in _by_name(engines or kind.compared_engines).items()
        ]
        comparison = cls(kind, requests, **settings)
        if comparison.repeat < 1 or not comparison.memory_limit > 0:
            raise UsageError("the repeats and the memory limit must be more than 0")
        return comparison

    def run(self, puzzles: Iterable[AnyPuzzle], on_trial: Callable[[Trial], None] | None) -> None:
        tasks = (
            Task(number, puzzle, request, self.repeat, self.memory_limit)
            for number, puzzle in enumerate(puzzles)
            for request in self.requests
        )
        with closing(self._trials(tasks)) as trials:
            for trial in trials:
                self.trials.append(trial)
                if on_trial:
                    on_trial(trial)

    @property
    def is_in_process(self) -> bool:
        """A browser has no other processes."""
        return sys.platform == "emscripten"

    def _trials(self, tasks: Iterable[Task]) -> Generator[Trial, None, None]:
        if self.is_in_process:
            yield from (repeated(measure_here, task) for task in tasks)
            return
        from unpuzzle.lab.measuring import run_trial

        with backend_for(self.jobs, self.cluster) as backend:
            work = partial(run_trial, backend.pool)
            with closing(mapped(backend.executor, work, tasks, 16 * backend.slots)) as finished:
                yield from (future.result() for _, future in finished)

    @property
    def engines(self) -> list[str]:
        return [request.label for request in self.requests]

    @property
    def time_limit(self) -> float:
        return self.requests[0].time_limit or 0

    def by_puzzle(self) -> list[list[Trial]]:
        return [list(group) for _, group in groupby(self.trials, lambda trial: trial.number)]

    def by_engine(self, engine: str) -> list[Trial]:
        return [trial for trial in self.trials if trial.result.engine == engine]

    @property
    def disagreements(self) -> list[str]:
        """The names of the puzzles on which engines differ, or one failed the checker."""
        return [trials[0].result.name for trials in self.by_puzzle() if not agree(trials)]

    def plot(self, which: str | None = None) -> Any:
        """A matplotlib `Figure` of the plot "cactus", "scatter" or "size", or of all three."""
        return Lazy("unpuzzle.lab.plots:figure_of")(self, which)

    def __repr__(self) -> str:
        puzzles, agreed = plural(len(self.by_puzzle()), "puzzle"), not self.disagreements
        state = ("they agree" if agreed else "THEY DISAGREE") + ", interrupted" * self.interrupted
        return f"<Comparison of {', '.join(self.engines)} on {puzzles}: {state}>"

    def _repr_html_(self) -> str | None:
        return Lazy("unpuzzle.lab.reports:in_brief")(self) if self.trials else None


def _by_name(engines: Any) -> dict[str, str | Function]:
    if isinstance(engines, str) or callable(engines):
        engines = engines.split(",") if isinstance(engines, str) else [engines]
    named: dict[str, str | Function] = {}
    for name, engine in engines.items() if isinstance(engines, Mapping) else product([""], engines):
        check_type("engines", engine, str | Function)
        if isinstance(engine, str):
            name = engine = engine.strip()
        name = printable(str(name or getattr(engine, "__name__", "own")))
        if named.setdefault(name, engine) != engine:
            raise UsageError(f"two engines are called {name}; give a dict that names them")
    return named


@typed
def compare(
    puzzles: AnyPuzzle | Iterable[AnyPuzzle],
    engines: Engines = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    *,
    repeat: int = 1,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    threads: int | None = 1,
    seed: int = 0,
    jobs: int = 1,
    cluster: str | None = None,
    on_trial: Callable[[Trial], None] | None = None,
) -> Comparison:
    """Time engines on puzzles of one kind, each run in a worker process under hard limits.

    An engine is a name, or a function from a puzzle to a solution. Ctrl-C gives the finished rows.
    """
    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if len({kind_of(puzzle) for puzzle in listed}) != 1:
        raise UsageError("a comparison needs one or more puzzles, all of one kind")
    settings = {"repeat": repeat, "memory_limit": memory_limit, "jobs": jobs, "cluster": cluster}
    comparison = Comparison.plan(kind_of(listed[0]), engines, time_limit, threads, seed, **settings)
    try:
        comparison.run(listed, on_trial)
    except KeyboardInterrupt:
        if not comparison.trials:
            raise
        comparison.interrupted = True
        warnings.warn(f"interrupted after {plural(len(comparison.trials), 'row')}", stacklevel=3)
    return comparison
