"""This checkout beside another, such as the last release, in one environment."""

import os
import subprocess
import sys
from pathlib import Path

import click

from benchmarks import workloads
from benchmarks.measure import table
from unpuzzle.base.phrases import duration

HERE = Path(__file__).parent.parent
#: The two take turns, and the best round of each counts, since a shared machine's speed drifts.
ROUNDS = 3


def times(checkout: Path, data: Path, name: str) -> list[float]:
    command = [sys.executable, "-P", workloads.__file__, str(data), name]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
    return list(map(float, printed.split()))


def row(before: Path, data: Path, name: str) -> list[str]:
    rounds = [[times(checkout, data, name) for checkout in (before, HERE)] for _ in range(ROUNDS)]
    then, now = map(min, zip(*rounds, strict=True))
    shown = (" / ".join(map(duration, pair)) for pair in (then, now))
    return [name, *shown, " / ".join(f"{a / b:.2f}×" for a, b in zip(then, now, strict=True))]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("before", type=click.Path(exists=True, path_type=Path))
@click.option("--only", default="", help="Only the rows whose names hold this.")
def main(data: Path, before: Path, only: str) -> None:
    rows = (row(before, data, name) for name in workloads.WORKLOADS if only in name)
    table(["Median / mean", "Before", "Now", "Faster by"], rows)


if __name__ == "__main__":
    main()
