"""Solves a stream of puzzles in worker processes or on a cluster, in input order."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from unpuzzle.api.reading import Unreadable
from unpuzzle.api.solving import Request, kind_of
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import UnpuzzleError
from unpuzzle.batch.executors import backend_for, mapped
from unpuzzle.batch.failure import Failure
from unpuzzle.batch.single import Answer, Item, SolveOne, attempt
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result

if TYPE_CHECKING:
    from unpuzzle.batch.worker import WorkerPool

#: A chunk is long enough to outweigh sending it, and short enough for results to keep coming.
_CHUNK_SECONDS = 0.2
_MAX_CHUNK = 4_096


def answers(
    items: Iterable[Item],
    request: Request,
    jobs: int = 1,
    cluster: str | None = None,
    solve: SolveOne | None = None,
) -> Generator[list[Answer], None, None]:
    """Lists of answers in input order. `solve` handles a puzzle that is solved in this process."""
    place = backend_for(jobs, cluster)
    if cluster is None and (jobs == 1 or request.bulk):
        yield from in_order(items, request, solve)
        return
    request = replace(request, threads=request.threads or 1)
    remaining, size = iter(items), 1
    with place as backend:
        chunks = iter(lambda: list(islice(remaining, size)), [])
        work = partial(_solve_apart, backend.pool, request)
        for chunk, future in mapped(backend.executor, work, chunks, 4 * backend.slots):
            try:
                found, seconds = future.result()
            except UnpuzzleError:
                raise
            except Exception as error:  # The cluster gave up on a chunk that kills its workers.
                found, seconds = [_lost(item, request, error) for item in chunk], _CHUNK_SECONDS
            fitting = int(len(chunk) * _CHUNK_SECONDS / max(seconds, 1e-6))
            size = max(1, min(fitting, 2 * size, _MAX_CHUNK))
            yield list(map(_about, found, chunk))


def in_order(
    items: Iterable[Item], request: Request, solve: SolveOne | None = None
) -> Iterator[list[Answer]]:
    """In this process, each list as soon as it is ready."""
    if request.bulk:
        from unpuzzle.batch.bulk import in_bulk

        return in_bulk(items, request, solve)
    return ([attempt(item, request, solve)] for item in items)


def _solve_apart(
    pool: "WorkerPool | None", request: Request, chunk: list[Item]
) -> tuple[list[Answer], float]:
    from unpuzzle.batch.worker import WorkerLost

    if pool is None:
        return _solve_chunk(request, chunk)
    try:
        with pool.worker() as worker:
            return worker.call(_solve_chunk, request, chunk)
    except WorkerLost as error:
        if len(chunk) == 1:
            return [_lost(chunk[0], request, error)], _CHUNK_SECONDS
        # One at a time, so that only the puzzle that caused it is lost.
        return [_solve_apart(pool, request, [item])[0][0] for item in chunk], _CHUNK_SECONDS


def _solve_chunk(request: Request, chunk: list[Item]) -> tuple[list[Answer], float]:
    started = time.perf_counter()
    # The puzzles stay behind: the parent has them, and one may carry a whole word list.
    found = [_about(answer, None) for answer in chain.from_iterable(in_order(chunk, request))]
    return found, time.perf_counter() - started


def _about(answer: Answer, puzzle: Any) -> Answer:
    return replace(answer, puzzle=puzzle) if isinstance(answer, Result) else answer


def _lost(item: Item, request: Request, error: Exception) -> Answer:
    if isinstance(item, Unreadable):
        return Failure.of(item, request)
    return request.given_up(item, str(error) or type(error).__name__)


@typed
def solve_all(
    puzzles: Iterable[AnyPuzzle],
    engine: str | None = None,
    time_limit: float | None = None,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    solver: str | None = None,
    threads: int | None = None,
    seed: int = 0,
    **options: Any,
) -> Iterator[Result[Any, Any]]:
    """A result for each of many puzzles of one kind, in order. A run that fails is "unknown"."""
    remaining = iter(puzzles)
    if (first := next(remaining, None)) is None:
        return
    settings = {"time_limit": time_limit, "threads": threads, "seed": seed, "options": options}
    request = Request.of(kind_of(first), engine, solver, **settings)
    with closing(answers(chain([first], remaining), request, jobs, cluster)) as found:
        yield from (answer for answer in chain.from_iterable(found) if isinstance(answer, Result))
