"""Solving published puzzles of every genre and proving them unique, beside cspuz_core."""

import json
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any, NamedTuple

import click

import unpuzzle
from benchmarks.measure import spread, table
from unpuzzle.models import registry

LIMIT = 10
#: The first puzzles of each file have a usual size, and the rest are large.
USUAL = 15
#: A quick puzzle is timed so often, and the best time counts. The two sides take turns.
ROUNDS, QUICK = 3, 0.5


class Timing(NamedTuple):
    ours: float
    #: None if the peer does not take the link.
    theirs: float | None
    is_solved: bool


def published(data: Path, only: str = "") -> Iterator[tuple[str, list[dict[str, Any]]]]:
    for path in sorted((data / "genres").glob("*.jsonl")):
        if registry.has(path.stem) and (not only or path.stem in only.split(",")):
            yield path.stem, list(map(json.loads, path.read_text().splitlines()))


def ours(genre: str, record: dict[str, Any]) -> tuple[float, bool]:
    """Reading, building, solving, proving and checking."""
    start = time.perf_counter()
    puzzle = unpuzzle.parse(genre, record["url"])
    result = unpuzzle.solve(puzzle, time_limit=LIMIT, threads=1, unique=True)
    seconds, answer = time.perf_counter() - start, frozenset(map(tuple, record["answer"]))
    if result.status == "unsolvable" or (result.facts.get("unique") and result.solution != answer):
        raise SystemExit(f"{genre} {record['id']} does not give its published answer")
    return seconds if result.facts.get("unique") is not None else LIMIT, result.status == "solved"


def theirs(peer: Path, url: str) -> float | None:
    try:
        printed = subprocess.run([peer, url], capture_output=True, text=True, timeout=LIMIT).stdout
    except subprocess.TimeoutExpired:
        return LIMIT
    seconds, verdict = printed.split() or ("", "failed")
    return None if verdict == "failed" else float(seconds)


def timing(genre: str, record: dict[str, Any], peer: Path) -> Timing:
    (mine, is_solved), other = ours(genre, record), theirs(peer, record["url"])
    for _ in range(ROUNDS - 1):
        mine = min(mine, ours(genre, record)[0]) if mine < QUICK else mine
        other = (
            min(other, theirs(peer, record["url"]) or other) if other and other < QUICK else other
        )
    return Timing(mine, other, is_solved)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("peer", type=click.Path(exists=True, path_type=Path))
@click.option("--only", default="", help="These genres, with commas.")
def main(data: Path, peer: Path, only: str) -> None:
    rows, gains, undecided = [], [], [0, 0]
    for genre, records in published(data, only):
        timings = [timing(genre, record, peer) for record in records]
        usual, large = timings[:USUAL], timings[USUAL:]
        row = [genre, spread([t.ours for t in usual], LIMIT), "", ""]
        decided = f"{sum(t.ours < LIMIT for t in large)} of {len(large)}"
        if both := [(t.ours, t.theirs) for t in usual if t.theirs]:
            gains.append(median(other / mine for mine, other in both))
            row[2:] = spread([other for _, other in both], LIMIT), f"{gains[-1]:.2f}×"
            decided += f"; {sum((t.theirs or LIMIT) < LIMIT for t in large)}"
            undecided[0] += sum(t.ours >= LIMIT for t in large)
            undecided[1] += sum((t.theirs or LIMIT) >= LIMIT for t in large)
        elif unproved := sum(t.ours >= LIMIT for t in timings):
            solved, proved = sum(t.is_solved for t in timings), len(timings) - unproved
            click.echo(f"{genre}: {solved} of {len(timings)} solved, and {proved} proved unique")
        rows.append([*row, decided])
    table(["Genre", "Median / worst", "cspuz_core", "Faster by", "Large, decided; the peer"], rows)
    click.echo(f"\nGeometric mean {geometric_mean(gains):.2f}×; the least {min(gains):.2f}×.")
    click.echo(f"Large ones undecided: {undecided[0]}, and by the peer {undecided[1]}.")


if __name__ == "__main__":
    main()
