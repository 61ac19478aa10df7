"""What one engine did on one puzzle, over its repeats."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from unpuzzle.base.phrases import duration, quoted
from unpuzzle.core.outcome import Status
from unpuzzle.core.result import Result


class Measurement(NamedTuple):
    result: Result[Any, Any]
    #: "decided", "timeout", "gave up", "memory", "crash" or "wrong".
    fate: str
    peak_megabytes: float

    @property
    def seconds(self) -> float:
        return self.result.seconds if self.fate == "decided" else math.inf


@dataclass(frozen=True, repr=False)
class Trial:
    number: int
    runs: Sequence[Measurement]
    time_limit: float

    @property
    def _median(self) -> Measurement:
        """Of an even number of runs, the slower of the middle two."""
        return sorted(self.runs, key=lambda run: run.seconds)[len(self.runs) // 2]

    @property
    def result(self) -> Result[Any, Any]:
        return self._median.result

    @property
    def fate(self) -> str:
        return "wrong" if any(run.fate == "wrong" for run in self.runs) else self._median.fate

    @property
    def seconds(self) -> float | None:
        """The median time, or None if that run decided nothing."""
        return self.result.seconds if self.fate == "decided" else None

    @property
    def size(self) -> int:
        return self.result.kind.size(self.result.puzzle)

    def figures(self) -> dict[str, Any]:
        """None stands for what was not measured, such as the time of a run that timed out."""
        times = [run.seconds for run in self.runs]
        seconds, stats = self.seconds, self.result.stats
        building = None if seconds is None else stats.get("build_seconds", 0)
        figures = {
            "fate": self.fate,
            "size": self.size,
            "runs": len(self.runs),
            "median_seconds": seconds,
            "min_seconds": min(times) if min(times) < math.inf else None,
            "max_seconds": max(times) if max(times) < math.inf else None,
            "build_seconds": building,
            "solve_seconds": None if seconds is None else seconds - (building or 0),
            "peak_megabytes": round(max(run.peak_megabytes for run in self.runs), 1) or None,
            **{key: stats.get(key) for key in ("variables", "constraints", "conflicts")},
            "nodes": stats.get("steps", stats.get("branches")),
        }
        return {k: round(v, 6) if isinstance(v, float) else v for k, v in figures.items()}

    def to_json(self) -> dict[str, Any]:
        return self.result.to_json() | self.figures()

    def __repr__(self) -> str:
        return f"<Trial of {self.result.engine} on {quoted(self.result.name)}: {self}>"

    def __str__(self) -> str:
        if self.seconds is None:
            return f"> {self.time_limit:g} s" if self.fate == "timeout" else self.fate
        return duration(self.seconds) + " (no)" * (self.result.status is Status.UNSOLVABLE)


def agree(trials: Sequence[Trial]) -> bool:
    """Whether every run on one puzzle that decided it gave the same, checked, answer."""
    runs = [run for trial in trials for run in trial.runs]
    answers = {(result.status, _gist(result)) for result, fate, _ in runs if fate == "decided"}
    return len(answers) <= 1 and all(run.fate != "wrong" for run in runs)


def _gist(result: Result[Any, Any]) -> Hashable:
    marking = result.kind.marking
    return marking.gist(result.solution) if marking and result.solutions else None
