"""A comparison in figures: a row for each engine, and the conditions of the run."""

import os
import platform
import re
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import distributions, version
from pathlib import Path
from statistics import fmean, geometric_mean, median
from typing import Any, NamedTuple

from unpuzzle.base.phrases import duration, plural
from unpuzzle.lab.comparison import Comparison
from unpuzzle.lab.trial import Trial

BASELINE = "dfs"
_PACKAGES = ("unpuzzle", "ortools", "python-sat", "numba")


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def times_table(comparison: Comparison) -> Table:
    rows = []
    for trials in comparison.by_puzzle():
        cells = {trial.result.engine: _with_spread(trial) for trial in trials}
        rows.append([trials[0].result.name, *(cells.get(e, "") for e in comparison.engines)])
    return Table(["puzzle", *comparison.engines], rows)


def _with_spread(trial: Trial) -> str:
    if trial.seconds is None or len(trial.runs) == 1:
        return str(trial)
    figures = trial.figures()
    slowest = duration(figures["max_seconds"]) if figures["max_seconds"] else "undecided"
    return f"{trial} [{duration(figures['min_seconds'])} to {slowest}]"


def summary_table(comparison: Comparison) -> Table:
    """A column for each engine. The medians are over the puzzles that it decided."""
    baseline = comparison.by_engine(BASELINE)
    groups = {e: trials for e in comparison.engines if (trials := comparison.by_engine(e))}
    columns = [_column(trials, baseline) for trials in groups.values()]
    rows = [[key, *(column[key] for column in columns)] for key in (columns[0] if columns else ())]
    return Table(["summary", *groups], [row for row in rows if any(row[1:])])


def _column(trials: Sequence[Trial], baseline: Sequence[Trial]) -> dict[str, str]:
    decided = [trial.figures() for trial in trials if trial.seconds is not None]

    def middle(key: str) -> str:
        values = [figures[key] for figures in decided if figures[key] is not None]
        if not values:
            return ""
        return duration(median(values)) if key.endswith("seconds") else f"{median(values):,.0f}"

    exact, bounds = speed_ups(trials, baseline)
    return {
        "decided": f"{len(decided)} of {len(trials)}",
        "PAR-2": duration(par2(trials)),
        "median time": middle("median_seconds"),
        "  building": middle("build_seconds"),
        "  solving": middle("solve_seconds"),
        **{
            f"median {key}": middle(key)
            for key in ("variables", "constraints", "conflicts", "nodes")
        },
        "peak memory": f"{max(t.figures()['peak_megabytes'] or 0 for t in trials):,.0f} MB",
        f"speed-up where {BASELINE} decided": _ratio(exact),
        f"speed-up where {BASELINE} timed out": _ratio(bounds, "> "),
    }


def par2(trials: Sequence[Trial]) -> float:
    """The mean time, with twice the limit for each puzzle that was not decided."""
    return fmean(2 * t.time_limit if t.seconds is None else t.seconds for t in trials)


def speed_ups(
    trials: Sequence[Trial], baseline: Sequence[Trial]
) -> tuple[list[float], list[float]]:
    """Ratios where both decided, and lower bounds where only the baseline timed out."""
    ours = {t.number: t.seconds for t in trials if t.seconds and t.result.engine != BASELINE}
    shared = [(theirs, ours[theirs.number]) for theirs in baseline if theirs.number in ours]
    return (
        [theirs.seconds / seconds for theirs, seconds in shared if theirs.seconds],
        [theirs.time_limit / seconds for theirs, seconds in shared if theirs.fate == "timeout"],
    )


def _ratio(ratios: list[float], prefix: str = "") -> str:
    if not ratios:
        return ""
    mean = geometric_mean(ratios)
    return f"{prefix}{mean:,.{0 if mean >= 10 else 2}f}x on {len(ratios)}"


def setup(comparison: Comparison) -> dict[str, Any]:
    """What someone would need to run the comparison again."""
    request = comparison.requests[0]
    return {
        "time_limit": comparison.time_limit,
        "memory_limit": comparison.memory_limit,
        "repeat": comparison.repeat,
        "threads": request.threads,
        "jobs": comparison.jobs,
        "seed": request.seed,
        "machine": _machine() + ", sending the runs to a cluster" * bool(comparison.cluster),
        "versions": ", ".join(
            [
                f"Python {platform.python_version()}",
                *(f"{p} {version(p)}" for p in _PACKAGES if any(distributions(name=p))),
            ]
        ),
    }


def _machine() -> str:
    import psutil

    processor = platform.processor() or platform.machine()
    with suppress(OSError, IndexError):
        processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{processor}, {plural(os.cpu_count() or 1, 'core')}, {memory:.0f} GB, {platform.system()}"
    )


def notes(comparison: Comparison) -> list[str]:
    facts = setup(comparison)
    languages = "; ".join(f"{r.label}: {r.method.language}" for r in comparison.requests)
    return [
        f"Ratios compare languages as well as methods ({languages}). Models are built in Python.",
        "Speed-ups are geometric means. PAR-2 is the mean time, with twice the limit for a puzzle "
        "not decided. A time-out is a bound, and is in no other figure.",
        f"Limits of {facts['time_limit']:g} s and {facts['memory_limit']:g} MB, "
        f"{plural(facts['threads'], 'thread')} a run, {plural(facts['jobs'], 'run')} at once, "
        f"{plural(facts['repeat'], 'repeat')} from seed {facts['seed']}.",
        f"{facts['machine']}. {facts['versions']}.",
    ]
