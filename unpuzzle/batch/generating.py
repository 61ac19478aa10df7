"""New puzzles, each from a seed of its own, so that any number of jobs makes the same ones."""

import os
from collections.abc import Generator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any, NamedTuple

from unpuzzle.api.solving import check_time_limit
from unpuzzle.base.errors import GaveUp, UsageError, unknown_choice
from unpuzzle.batch.executors import backend_for, mapped
from unpuzzle.core.kind import Kind, loaded
from unpuzzle.core.order import DIFFICULTIES, Order
from unpuzzle.core.run import Run
from unpuzzle.models import registry


class _Series(NamedTuple):
    kind: Kind[Any, Any]
    size: tuple[int, int] | None
    difficulty: str | None
    seed: int
    time_limit: float | None
    options: Mapping[str, Any]


def generate(
    kind: str,
    count: int = 1,
    *,
    size: tuple[int, int] | None = None,
    difficulty: str | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    jobs: int = 1,
    **options: Any,
) -> Generator[Any, None, None]:
    """New puzzles. `size` is (width, height), and the time limit is for each."""
    found = registry.find(kind)
    found.check_options("generate", options)
    check_time_limit(time_limit)
    if difficulty is not None and difficulty not in DIFFICULTIES:
        raise unknown_choice("difficulty", difficulty, DIFFICULTIES)
    seed = int.from_bytes(os.urandom(3)) if seed is None else seed
    make = partial(_make, _Series(found, size, difficulty, seed, time_limit, options))
    numbers = range(1, count + 1)
    if jobs == 1:
        yield from map(make, numbers)
        return
    from unpuzzle.batch.worker import WorkerLost

    with backend_for(jobs, None) as backend:

        def make_apart(number: int) -> Any:
            assert backend.pool
            try:
                with backend.pool.worker() as worker:
                    return worker.call(make, number)
            except WorkerLost as error:
                raise GaveUp(str(error)) from None

        with closing(mapped(backend.executor, make_apart, numbers, 8 * jobs)) as finished:
            yield from (future.result() for _, future in finished)


def _make(series: _Series, number: int) -> Any:
    if series.kind.generate is None:
        raise UsageError(f"{series.kind.name} has no generator")
    order = Order(series.size, series.difficulty, Random(f"{series.seed}/{number}"))
    generator = loaded(series.kind.generate)
    puzzle = generator(order, Run(series.time_limit, threads=1), **series.options)
    return replace(puzzle, name=f"{puzzle.name}, seed {series.seed}, no. {number}")
