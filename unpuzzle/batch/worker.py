"""A process that runs calls under hard limits. Unlike a pool's, it can be killed on its own."""

import math
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

import psutil

from unpuzzle.solvers.external import kill_family

T = TypeVar("T")

MEGABYTE = 2**20
_POLL_SECONDS = 0.02
#: Finding a process's children means listing all processes, so it is done less often.
_POLLS_PER_CENSUS = 15


class Limits(NamedTuple):
    seconds: float = math.inf
    megabytes: float = math.inf


class WorkerLost(Exception):
    """The worker was killed or crashed. `fate` is "timeout", "memory" or "crash"."""

    def __init__(self, reason: str, fate: str = "crash") -> None:
        super().__init__(reason)
        self.fate = fate


class Worker:
    def __init__(self) -> None:
        # Its temporary files go where they can be removed even if it is killed.
        self._folder = tempfile.TemporaryDirectory(prefix="unpuzzle-", ignore_cleanup_errors=True)
        settings = {"PYTHONPATH": os.pathsep.join(sys.path), "TMPDIR": self._folder.name}
        self._process = psutil.Popen(
            [
                sys.executable,
                "-P",
                "-m",
                "unpuzzle.batch.child",
                str(os.getpid()),
                self._folder.name,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | settings,
            start_new_session=True,  # Ctrl-C is for the parent, which then ends its workers.
        )
        self._lost: WorkerLost | None = None
        self.alive = True
        #: The most memory seen during the last call with limits, with any programs that it ran.
        self.peak_megabytes = 0.0
        #: What it held after its first warm-up, as noted by a caller that times runs.
        self.resting_megabytes = 0.0

    @property
    def has_ended(self) -> bool:
        return not self.alive or self._process.poll() is not None

    def call(self, function: Callable[..., T], *arguments: Any, limits: Limits | None = None) -> T:
        message = pickle.dumps((function, arguments))
        done = threading.Event()
        if limits:
            self.peak_megabytes = 0
            threading.Thread(target=self._watch, args=(limits, done), daemon=True).start()
        try:
            self._process.stdin.write(message)
            self._process.stdin.flush()
            value: T
            value, error = pickle.load(self._process.stdout)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError):
            self.kill()
            code = int(self._process.wait() or 0)
            raise self._lost or WorkerLost(f"the worker process crashed with code {code}") from None
        finally:
            done.set()
        if error:
            raise error
        return value

    def _watch(self, limits: Limits, done: threading.Event) -> None:
        deadline, polls = time.monotonic() + limits.seconds, 0
        family: list[psutil.Process] = [self._process]
        while not done.wait(_POLL_SECONDS):
            polls += 1
            with suppress(psutil.Error):
                if not polls % _POLLS_PER_CENSUS:
                    family[1:] = self._process.children(recursive=True)
                used = sum(process.memory_info().rss for process in family) / MEGABYTE
                self.peak_megabytes = max(self.peak_megabytes, used)
            if self.peak_megabytes > limits.megabytes:
                self._lost = WorkerLost(f"it used more than {limits.megabytes:g} MB", "memory")
            elif time.monotonic() > deadline:
                self._lost = WorkerLost("it ran past the time limit and was killed", "timeout")
            if self._lost:
                self.kill()
                return

    def kill(self) -> None:
        """End the process and whatever it started."""
        if not self.alive:
            return
        self.alive = False
        with suppress(OSError, psutil.Error):
            if hasattr(os, "killpg"):
                os.killpg(self._process.pid, 9)
            else:
                kill_family(self._process.pid)
        self._process.wait()
        self._folder.cleanup()


class WorkerPool:
    """Workers that are kept between calls, apart by purpose, and replaced when they are lost."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: dict[Hashable, list[Worker]] = {}
        self._started: list[Worker] = []
        self._closed = False

    @contextmanager
    def worker(self, purpose: Hashable = None) -> Iterator[Worker]:
        with self._lock:
            if self._closed:
                raise WorkerLost("the work was called off")
            idle = self._idle.setdefault(purpose, [])
            if not idle:
                idle.append(Worker())
                self._started = [worker for worker in self._started if worker.alive] + idle
            worker = idle.pop()
        try:
            yield worker
        finally:
            if worker.alive:
                idle.append(worker)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._started:
                worker.kill()
