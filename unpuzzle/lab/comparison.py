"""Runs several engines on the same puzzles, and holds what came of it."""

import sys
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any

from unpuzzle.api.solving import Request, kind_of
from unpuzzle.base.errors import UsageError
from unpuzzle.batch.executors import backend_for, mapped
from unpuzzle.core.kind import Kind
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.lab.timing import Task, measure_here, repeated
from unpuzzle.lab.trial import Trial, agree

DEFAULT_TIME_LIMIT = 10.0
DEFAULT_MEMORY_LIMIT = 4096.0


@dataclass
class Comparison:
    kind: Kind[Any, Any]
    requests: Sequence[Request]
    repeat: int = 1
    memory_limit: float = DEFAULT_MEMORY_LIMIT
    jobs: int = 1
    cluster: str | None = None
    #: By puzzle, then by engine. It grows as runs finish, so an interruption loses none.
    trials: list[Trial] = field(default_factory=list)

    @classmethod
    def plan(
        cls,
        kind: Kind[Any, Any],
        engines: str | Sequence[str] | None,
        time_limit: float,
        threads: int | None,
        seed: int,
        **settings: Any,
    ) -> "Comparison":
        listed = (
            engines.split(",") if isinstance(engines, str) else engines or kind.compared_engines
        )
        names = dict.fromkeys(name.strip() for name in listed)
        shared: dict[str, Any] = {
            "time_limit": time_limit,
            "threads": 1 if threads is None else threads,
            "seed": seed,
        }
        comparison = cls(kind, [Request.of(kind, name, **shared) for name in names], **settings)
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


def compare(
    puzzles: AnyPuzzle | Iterable[AnyPuzzle],
    engines: str | Sequence[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    *,
    repeat: int = 1,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    threads: int = 1,
    seed: int = 0,
    jobs: int = 1,
    cluster: str | None = None,
    on_trial: Callable[[Trial], None] | None = None,
) -> Comparison:
    """Time engines on puzzles of one kind, each run in a worker process under hard limits."""
    listed = list(puzzles) if isinstance(puzzles, Iterable) else [puzzles]
    if len({kind_of(puzzle) for puzzle in listed}) != 1:
        raise UsageError("a comparison needs one or more puzzles, all of one kind")
    settings = {"repeat": repeat, "memory_limit": memory_limit, "jobs": jobs, "cluster": cluster}
    comparison = Comparison.plan(kind_of(listed[0]), engines, time_limit, threads, seed, **settings)
    comparison.run(listed, on_trial)
    return comparison
