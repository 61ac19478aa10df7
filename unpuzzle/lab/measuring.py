"""One timed run in a worker process, with imports and compilation done beforehand."""

import gc
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import psutil

from unpuzzle.api.solving import Request
from unpuzzle.base.errors import SolverError
from unpuzzle.batch.worker import MEGABYTE, Limits, Worker, WorkerLost, WorkerPool
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result
from unpuzzle.lab.timing import FATES, Task, failed, judged, rehearse, repeated
from unpuzzle.lab.trial import Measurement, Trial

_WARM_UP_SECONDS = 120
#: What a worker may keep from one run before it would colour the next one's peak.
_LEFTOVER_MEGABYTES = 30


@cache
def _resident_pool() -> WorkerPool:
    """On a cluster, each machine keeps its own workers for as long as it runs."""
    return WorkerPool()


def run_trial(pool: WorkerPool | None, task: Task) -> Trial:
    def measure(request: Request, task: Task) -> Measurement:
        with (pool or _resident_pool()).worker((request.kind.name, request.label)) as worker:
            return _measure(worker, request, task)

    return repeated(measure, task)


def _measure(worker: Worker, request: Request, task: Task) -> Measurement:
    limit = request.time_limit or 0
    try:
        is_new, patience = not worker.resting_megabytes, Limits(_WARM_UP_SECONDS)
        resting = worker.call(_warm_up, request, task.puzzle, is_new, limits=patience)
        if is_new:
            worker.resting_megabytes = resting
        # The engine stops itself at the limit. The margin is for checking and sending the answer.
        limits = Limits(limit * 1.1 + 2, task.memory_limit)
        result, peak, after = worker.call(_timed, request, task.puzzle, limits=limits)
    except (WorkerLost, SolverError, MemoryError) as error:
        fate = error.fate if isinstance(error, WorkerLost) else FATES[type(error)]
        return failed(request, task, error, fate, worker.peak_megabytes)
    if after > worker.resting_megabytes + _LEFTOVER_MEGABYTES:
        worker.kill()
    return judged(request, replace(result, puzzle=task.puzzle), max(peak, worker.peak_megabytes))


def _warm_up(request: Request, puzzle: AnyPuzzle, is_new: bool) -> float:
    """In the worker. Returns the megabytes in use afterwards."""
    rehearse(request, puzzle, is_new)
    if is_new:
        gc.freeze()
    gc.collect()
    return _megabytes()


def _timed(request: Request, puzzle: AnyPuzzle) -> tuple[Result[Any, Any], float, float]:
    """In the worker. Returns the result, and the megabytes in use at the peak and at the end."""
    try:
        Path("/proc/self/clear_refs").write_text("5")  # Linux then starts its peak afresh.
        status: Path | None = Path("/proc/self/status")
    except OSError:
        status = None
    result = replace(request.solve(puzzle), puzzle=None)
    peak = re.search(r"VmHWM:\s*(\d+)", status.read_text()) if status else None
    return result, int(peak[1]) / 1024 if peak else _megabytes(), _megabytes()


def _megabytes() -> float:
    return psutil.Process().memory_info().rss / MEGABYTE
