"""Solves a stream of puzzles in constant memory, with the results in input order."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from unpuzzle.api.reading import Unreadable
from unpuzzle.api.solving import Request
from unpuzzle.base.errors import SolverError
from unpuzzle.batch.executors import mapped
from unpuzzle.batch.failure import Failure
from unpuzzle.core.kind import Bulk, loaded
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run

Item = AnyPuzzle | Unreadable
Answer = Result[Any, Any] | Failure
SolveOne = Callable[[AnyPuzzle, Request], Result[Any, Any]]

#: A chunk is a fraction of a second's work, so that Ctrl-C need not wait for it.
_BULK_PUZZLES, _BULK_SIZE = 2_048, 32_768


def attempt(item: Item, request: Request, solve: SolveOne | None = None) -> Answer:
    if isinstance(item, Unreadable):
        return Failure.of(item, request)
    try:
        return solve(item, request) if solve else request.solve(item)
    except SolverError as error:
        return request.given_up(item, str(error))


def in_order(
    items: Iterable[Item], request: Request, solve: SolveOne | None = None
) -> Iterator[list[Answer]]:
    """Lists of answers, each as soon as it is ready. `solve` handles a puzzle that goes alone."""
    if bulk := bulk_for(request):
        return _in_bulk(iter(items), request, bulk, solve)
    return ([attempt(item, request, solve)] for item in items)


def bulk_for(request: Request) -> Bulk | None:
    bulk = request.kind.engines[request.engine].bulk
    return bulk if bulk and request.options.get(bulk.option) else None


def _in_bulk(
    items: Iterator[Item], request: Request, bulk: Bulk, solve: SolveOne | None
) -> Iterator[list[Answer]]:
    solve_all = loaded(bulk.solve)

    def work(chunk: list[Item]) -> tuple[Iterator[Any], float]:
        puzzles = [item for item in chunk if not isinstance(item, Unreadable)]
        run = Run(request.time_limit)
        # One puzzle is quicker alone, without the start-up of the bulk solver.
        outcomes = solve_all(puzzles, run) if len(puzzles) > 1 else [None]
        return iter(outcomes), run.seconds / len(chunk)

    threads = request.threads or os.cpu_count() or 1
    with ThreadPoolExecutor(threads) as pool:
        for chunk, future in mapped(pool, work, _chunks(items, request), 2 * threads):
            (outcomes, share), label = future.result(), request.label
            yield [
                attempt(item, request, solve)
                if isinstance(item, Unreadable) or (outcome := next(outcomes)) is None
                else Result.of(request.kind, item, label, outcome, share, {})
                for item in chunk
            ]


def _chunks(items: Iterator[Item], request: Request) -> Iterator[list[Item]]:
    chunk: list[Item] = []
    weight = 0
    for item in items:
        chunk.append(item)
        weight += 0 if isinstance(item, Unreadable) else request.kind.size(item)
        if weight >= _BULK_SIZE or len(chunk) >= _BULK_PUZZLES:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk
