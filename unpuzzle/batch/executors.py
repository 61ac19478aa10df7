"""Where work runs: in processes on this machine, or on a Dask cluster. Both are an `Executor`."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from unpuzzle.base.errors import ClusterLost, UsageError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from unpuzzle.batch.worker import WorkerPool

T = TypeVar("T")
U = TypeVar("U")

_POLL_SECONDS = 0.2


class Backend(NamedTuple):
    executor: Executor
    #: How many tasks it runs at once.
    slots: int
    #: The processes for its threads to work in. A cluster has its own.
    pool: WorkerPool | None


def check_jobs(jobs: int) -> None:
    if not 1 <= jobs <= 1024:
        raise UsageError("the number of jobs must be from 1 to 1024")


def backend_for(jobs: int, cluster: str | None) -> AbstractContextManager[Backend]:
    check_jobs(jobs)
    return _local(jobs) if cluster is None else _remote(cluster)


@contextmanager
def _local(jobs: int) -> Iterator[Backend]:
    from concurrent.futures import ThreadPoolExecutor

    from unpuzzle.batch.worker import WorkerPool

    pool = WorkerPool()
    with ThreadPoolExecutor(jobs) as threads:
        try:
            yield Backend(threads, jobs, pool)
        finally:
            pool.close()


@contextmanager
def _remote(address: str) -> Iterator[Backend]:
    from unpuzzle.batch.cluster import connected

    with connected(address) as cluster:
        yield Backend(cluster, cluster.slots, None)


def mapped(
    executor: Executor, work: Callable[[T], U], tasks: Iterable[T], ahead: int
) -> Generator[tuple[T, Future[U]], None, None]:
    """Each task with its finished future, in order. Unlike `Executor.map`, it reads few ahead.

    On Ctrl-C, or when a cluster is lost, it first hands over whatever has finished.
    """
    pending: deque[tuple[T, Future[U]]] = deque()

    def is_lost(future: Future[U]) -> bool:
        return isinstance(future.exception(), ClusterLost)

    def first() -> tuple[T, Future[U]]:
        while not pending[0][1].done():
            with suppress(TimeoutError):  # Windows cannot interrupt a plain wait.
                pending[0][1].exception(_POLL_SECONDS)
        if is_lost(future := pending[0][1]):
            future.result()
        return pending.popleft()

    try:
        for task in tasks:
            pending.append((task, executor.submit(work, task)))
            while pending and (len(pending) > ahead or pending[0][1].done()):
                yield first()
        while pending:
            yield first()
    except (KeyboardInterrupt, ClusterLost):
        yield from [entry for entry in pending if entry[1].done() and not is_lost(entry[1])]
        raise
    finally:
        for _, future in pending:
            future.cancel()
