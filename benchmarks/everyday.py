"""What each call in Python costs, on ordinary input."""

import os
import subprocess
import sys
from pathlib import Path

import click

from benchmarks import workloads
from benchmarks.measure import against, table
from unpuzzle.base.phrases import duration

#: Checkouts take turns, and the best round of each counts, since a shared machine's speed drifts.
ROUNDS = 3


def times(checkout: Path, data: Path, name: str) -> list[float]:
    command = [sys.executable, "-P", workloads.__file__, str(data), name]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(checkout)})
    return list(map(float, printed.split()))


def row(checkouts: list[Path], data: Path, name: str) -> list[str]:
    rounds = [[times(checkout, data, name) for checkout in checkouts] for _ in range(ROUNDS)]
    best = map(min, zip(*rounds, strict=True))
    return [name, *(" / ".join(map(duration, pair)) for pair in best)]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@against
@click.option("--only", default="", help="Only the rows whose names hold this.")
def main(data: Path, checkouts: list[Path], only: str) -> None:
    rows = (row(checkouts, data, name) for name in workloads.WORKLOADS if only in name)
    table(["Job", "Median / mean", *checkouts[1:]], rows)


if __name__ == "__main__":
    main()
