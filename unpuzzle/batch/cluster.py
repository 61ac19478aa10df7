"""A Dask cluster as an `Executor` whose futures fail, rather than wait, once it is gone."""

import logging
import pickle
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import contextmanager, suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from unpuzzle.base.errors import ClusterLost, UsageError

T = TypeVar("T")

#: How long the scheduler may stay silent, and how long a cluster may be without workers.
_SCHEDULER_SECONDS = _WORKER_SECONDS = 10
_POLL_SECONDS = 0.5

_log = logging.getLogger("unpuzzle")


class _Call(NamedTuple):
    """Unpickling it makes the call.

    Dask sees only bytes, so the scheduler needs no Unpuzzle, and a worker without it reports an
    ordinary error.
    """

    work: Callable[[], Any]

    def __reduce__(self) -> tuple[Any, ...]:
        return self.work, ()


class Cluster(Executor):
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._address = address
        self._unsettled: dict[Future[Any], Any] = {}
        self._finished: SimpleQueue[tuple[Future[Any], Any] | None] = SimpleQueue()
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._loss: ClusterLost | None = None
        self.slots = self._await_workers()
        if not self.slots:
            raise UsageError(f"the Dask scheduler at {address} has no workers")
        for chore in self._supervise, self._collect:
            threading.Thread(target=chore, daemon=True).start()

    def submit(self, work: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        message, future = pickle.dumps(_Call(partial(work, *arguments, **options))), Future[T]()
        with self._lock:
            if self._loss or self._client.status != "running":
                raise self._loss or self._scheduler_lost()
            self._unsettled[future] = task = self._client.submit(pickle.loads, message, pure=False)
        task.add_done_callback(lambda _: self._finished.put((future, task)))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._closed.set()
        self._finished.put(None)

    def _collect(self) -> None:
        """Fetching from a silent scheduler never ends, so it is left to a daemon thread."""
        for future, task in iter(self._finished.get, None):
            self._settle(future, task)

    def _settle(self, future: Future[Any], task: Any) -> None:
        with suppress(InvalidStateError):
            try:
                future.set_result(task.result())
            except ImportError as error:
                self._fail(ClusterLost(f"a worker lacks a package ({error}); install it on each"))
            except BaseException as error:
                if task.status == "error":
                    future.set_exception(error)
                else:
                    self._fail(self._scheduler_lost())
        with self._lock:
            self._unsettled.pop(future, None)

    def _supervise(self) -> None:
        try:
            while not self._closed.wait(_POLL_SECONDS):
                if not self._await_workers():
                    raise ClusterLost(f"the Dask scheduler at {self._address} has no workers left")
        except ClusterLost as loss:
            self._fail(loss)

    def _await_workers(self) -> int:
        """How many tasks the workers can run at once, or 0 if none has come in time."""
        if not (slots := self._slots()):
            _log.warning("note: waiting %g s for a worker to join the cluster", _WORKER_SECONDS)
        deadline = time.monotonic() + _WORKER_SECONDS
        while not slots and time.monotonic() < deadline and not self._closed.wait(_POLL_SECONDS):
            slots = self._slots()
        return slots

    def _slots(self) -> int:
        try:
            ask = self._client.scheduler.ncores
            return sum(self._client.sync(ask, callback_timeout=_SCHEDULER_SECONDS).values())
        except Exception:  # How it fails depends on how far Dask has got with closing.
            raise self._scheduler_lost() from None

    def _scheduler_lost(self) -> ClusterLost:
        return ClusterLost(f"the Dask scheduler at {self._address} no longer answers")

    def _fail(self, loss: ClusterLost) -> None:
        with self._lock:
            self._loss = self._loss or loss
            for future in self._unsettled:
                with suppress(InvalidStateError):
                    future.set_exception(self._loss)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        from distributed import Client
    except ImportError:
        raise UsageError('a cluster needs the extra: pip install ".[cluster]" in a clone') from None
    with _without_dasks_log():
        try:
            client = Client(address, timeout=_SCHEDULER_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        try:
            with Cluster(client, address) as cluster:
                yield cluster
        finally:
            with suppress(Exception):  # A scheduler that is gone cannot be told goodbye.
                client.close(timeout=2)


@contextmanager
def _without_dasks_log() -> Iterator[None]:
    """It reports a lost scheduler with pages of tracebacks."""
    logs = [logging.getLogger(name) for name in ("distributed", "distributed.client", "tornado")]
    levels = [log.level for log in logs]
    for log in logs:
        log.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for log, level in zip(logs, levels, strict=True):
            log.setLevel(level)
