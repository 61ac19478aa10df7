"""Timed runs, wherever they take place. Here they take place in this process."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from unpuzzle.api.reading import parse
from unpuzzle.api.solving import Request
from unpuzzle.base.errors import SolverError, WrongAnswer
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result
from unpuzzle.lab.trial import Measurement, Trial

_REHEARSAL_SECONDS = 0.1
FATES: dict[type, str] = {WrongAnswer: "wrong", SolverError: "crash", MemoryError: "memory"}


class Task(NamedTuple):
    #: The puzzle's place among those compared.
    number: int
    puzzle: AnyPuzzle
    request: Request
    repeat: int
    memory_limit: float


def repeated(measure: Callable[[Request, Task], Measurement], task: Task) -> Trial:
    """Each repeat has the next seed, so the spread shows luck as well as noise."""
    runs: list[Measurement] = []
    for repeat in range(task.repeat):
        runs.append(measure(replace(task.request, seed=(task.request.seed + repeat) % 2**31), task))
        if sum(run.fate != "decided" for run in runs) * 2 >= task.repeat:
            break  # The median is settled.
    return Trial(task.number, runs, task.request.time_limit or 0)


def rehearse(request: Request, puzzle: AnyPuzzle, is_first: bool) -> None:
    """Get imports and compilation done, which no engine should be timed for."""
    kind = request.kind
    if warm_up := request.method.warm_up:
        warm_up(puzzle)
    elif is_first:
        with suppress(SolverError):
            replace(request, time_limit=_REHEARSAL_SECONDS).solve(parse(kind.name, kind.example))


def judged(request: Request, result: Result[Any, Any], peak_megabytes: float) -> Measurement:
    if result.status is Status.UNKNOWN:
        fate = "timeout" if result.outcome.timed_out else "gave up"
    elif result.seconds > (request.time_limit or 0):
        result, fate = request.given_up(result.puzzle, "it answered late"), "timeout"
    else:
        fate = "decided"
    return Measurement(result, fate, peak_megabytes)


def failed(request: Request, task: Task, error: Exception, fate: str, peak: float) -> Measurement:
    return Measurement(request.given_up(task.puzzle, str(error) or "memory ran out"), fate, peak)


def measure_here(request: Request, task: Task) -> Measurement:
    """Only the engine itself keeps to the time limit, and memory is not measured."""
    try:
        rehearse(request, task.puzzle, is_first=True)
        return judged(request, request.solve(task.puzzle), 0)
    except (SolverError, MemoryError) as error:
        return failed(request, task, error, FATES[type(error)], 0)
