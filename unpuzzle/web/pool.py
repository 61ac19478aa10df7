"""Warm worker processes behind a bounded queue, so that no puzzle holds up the server."""

import asyncio
import os
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from starlette.exceptions import HTTPException

from unpuzzle.batch.worker import Limits, Worker, WorkerLost
from unpuzzle.web.refusals import HANDLED

T = TypeVar("T")

#: More than the cores, so that an easy puzzle gets a share of one beside the hard ones.
WORKERS = min((os.cpu_count() or 1) + 2, 6)
QUEUE = 64
_MEGABYTES = 2048
#: An abandoned job gets this long to finish, which is cheaper than a new worker.
_GRACE_SECONDS = 0.5


class Pool:
    def __init__(self, warm_up: Callable[[], None]) -> None:
        self._warm_up = warm_up
        self._idle: asyncio.LifoQueue[Worker] = asyncio.LifoQueue()
        self._workers: set[Worker] = set()
        self._threads = ThreadPoolExecutor(WORKERS)
        self._starting = asyncio.Lock()  # One at a time, so that the first is ready soonest.
        self._chores: set[asyncio.Task[None]] = set()
        self._admitted = 0
        for _ in range(WORKERS):
            self._meanwhile(self._start_worker())

    async def run(self, job: Callable[[], T], seconds: float) -> T:
        """What a worker makes of the job. Cancelling this stops the work."""
        if self._admitted >= WORKERS + QUEUE:
            raise HTTPException(429, "too many requests are waiting", {"Retry-After": "5"})
        self._admitted += 1
        try:
            while (worker := await self._idle.get()).has_ended:
                self._meanwhile(self._replace(worker))
            call = self._call(worker, job, Limits(seconds, _MEGABYTES))
            try:
                await asyncio.wait([call])  # Cancelling this leaves the call to `_take_back`.
                return _result_of(call)
            finally:
                self._meanwhile(self._take_back(worker, call))
        finally:
            self._admitted -= 1

    def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)

    def _call(self, worker: Worker, job: Callable[[], T], limits: Limits) -> asyncio.Future[T]:
        call = asyncio.wrap_future(self._threads.submit(partial(worker.call, job, limits=limits)))
        # Nobody waits for an abandoned job's error, and asyncio would log that.
        call.add_done_callback(lambda done: done.cancelled() or done.exception())
        return call

    async def _start_worker(self) -> None:
        async with self._starting:
            self._workers.add(worker := Worker())
            with suppress(WorkerLost):  # It is replaced when it is next taken.
                await self._call(worker, self._warm_up, Limits())
            self._idle.put_nowait(worker)

    async def _take_back(self, worker: Worker, call: asyncio.Future[Any]) -> None:
        await asyncio.wait([call], timeout=_GRACE_SECONDS)
        if call.done() and worker.alive:
            self._idle.put_nowait(worker)
        else:
            await self._replace(worker)

    async def _replace(self, worker: Worker) -> None:
        await asyncio.to_thread(worker.kill)
        self._workers.discard(worker)
        await self._start_worker()

    def _meanwhile(self, work: Coroutine[Any, Any, None]) -> None:
        self._chores.add(chore := asyncio.create_task(work))
        chore.add_done_callback(self._chores.discard)


def _result_of(call: asyncio.Future[T]) -> T:
    """Even an error that nobody foresaw is answered in JSON."""
    error = call.exception()
    if error and not isinstance(error, HANDLED):
        raise WorkerLost(f"the work failed with {type(error).__name__}: {error}")
    return call.result()
