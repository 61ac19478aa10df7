"""Three genres, beside the solvers that puzzlekit has for them."""

import json
import subprocess
import time
from pathlib import Path
from statistics import median
from subprocess import PIPE
from typing import Any

import click

import unpuzzle
from benchmarks.measure import table
from unpuzzle.base.phrases import duration


def seconds(kind: str, line: str, engine: str) -> float:
    """Reading, building, solving and checking: the best of three, as for the rival."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        if unpuzzle.solve(unpuzzle.parse(kind, line), engine).status != "solved":
            raise SystemExit(f"{engine} does not solve a {kind}")
        times.append(time.perf_counter() - start)
    return min(times)


def row(kind: str, data: Path, rival_python: Path) -> list[Any]:
    text = (data / f"grids/{kind}.jsonl").read_text()
    script = Path(__file__).with_name("puzzlekit_times.py")
    lines = [json.dumps({"rows": json.loads(line)["rows"]}) for line in text.splitlines()]

    # A shared machine's speed drifts, so the sides take turns on each puzzle.
    with subprocess.Popen(
        [rival_python, script, kind], stdin=PIPE, stdout=PIPE, text=True
    ) as rival:

        def theirs(line: str) -> float:
            assert rival.stdout
            print(line, file=rival.stdin, flush=True)
            return next(
                float(said.split()[1]) for said in rival.stdout if said.startswith("seconds")
            )

        times = [
            (theirs(line), *(seconds(kind, line, e) for e in ("sat", "cpsat"))) for line in lines
        ]
    medians = list(map(median, zip(*times, strict=True)))
    return [kind, *map(duration, medians), f"{medians[0] / medians[1]:.1f}×"]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("rival_python", type=Path)
def main(data: Path, rival_python: Path) -> None:
    rows = (row(kind, data, rival_python) for kind in ("slitherlink", "masyu", "hitori"))
    table(["Median", "puzzlekit", "sat", "cpsat", "sat is faster by"], rows)


if __name__ == "__main__":
    main()
