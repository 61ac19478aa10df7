"""What the benchmarks share: timing a whole process, and printing a table as Markdown."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

import click

from unpuzzle.base.phrases import duration

HERE = Path(__file__).parent.parent
SOLVE = str(Path(sys.executable).with_name("solve"))

# A child's peak memory starts at its parent's, so a bare interpreter does the measuring.
_WATCHER = (
    "import os, sys, time; start = time.perf_counter();"
    "usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)[2];"
    "print(time.perf_counter() - start, usage.ru_maxrss, file=sys.stderr)"
)

against = click.option(
    "--against",
    "checkouts",
    multiple=True,
    type=click.Path(exists=True, resolve_path=True, path_type=Path),
    callback=lambda _, __, others: [HERE, *others],
    help="Another checkout, to run in turn with this one.",
)


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def process(*command: object, repeat: int = 1, stdin: Path | None = None) -> Cost:
    """The median wall time and the peak memory of a command. Linux only."""
    costs = []
    for _ in range(repeat):
        with open(stdin or os.devnull) as source:
            finished = subprocess.run(
                [sys.executable, "-S", "-c", _WATCHER, *map(str, command)],
                stdin=source,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
                check=True,
            )
        if "error" in finished.stderr.lower():
            raise SystemExit(finished.stderr)
        seconds, kilobytes = finished.stderr.split()[-2:]
        costs.append(Cost(float(seconds), int(kilobytes) / 1024))
    return Cost(median(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))


def bounded(seconds: float, limit: float) -> str:
    return f"> {limit} s" if seconds >= limit * 0.99 else duration(seconds)


def spread(times: Sequence[float], limit: float) -> str:
    return f"{bounded(median(times), limit)} / {bounded(max(times), limit)}"


def markdown(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    first, *rest = (f"| {' | '.join(map(str, row))} |" for row in (headings, *rows))
    return "\n".join([first, f"|{'---|' * len(headings)}", *rest])


def table(headings: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{markdown(headings, rows)}", flush=True)


def chromium() -> str | None:
    return shutil.which("chromium") or shutil.which("chromium-headless-shell")
