"""Hints and grades for every genre, and new puzzles beside Simon Tatham's generators."""

import json
import shutil
import subprocess
import time
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

import click
import pandas

import unpuzzle
from benchmarks.genres import USUAL, published
from benchmarks.measure import spread, table
from unpuzzle.base.phrases import duration
from unpuzzle.boards.forms.tatham import GAMES
from unpuzzle.models import registry

LIMIT = 20
#: Of each genre, the first so many published puzzles of up to 12×12 are walked through.
WALKED, LARGEST = 4, 144
SEEDS = 3
#: His settings for a puzzle of our usual size, and of a middling level where he has levels.
PRESETS = {
    "akari": "10x10b20s2d1",
    "calcudoku": "6dn",
    "fillomino": "10x10",
    "futoshiki": "6dk",
    "galaxies": "10x10dn",
    "hashi": "10x10i30e10m2d1",
    "hitori": "10x10dk",
    "killer": "3x3ka",
    "kurodoko": "10x10",
    "masyu": "10x10dt",
    "nonogram": "10x10",
    "shikaku": "10x10",
    "skyscrapers": "6dh",
    "slant": "10x10dh",
    "slitherlink": "10x10t0dn",
    "sudoku": "3x3di",
    "tents": "10x10dt",
}


def tathams(data: Path) -> dict[str, list[dict[str, Any]]]:
    by_genre = defaultdict(list)
    for line in (data / "genres/tatham.jsonl").read_text().splitlines():
        record = json.loads(line)
        by_genre[record["kind"]].append(record)
    return by_genre


def hints(data: Path) -> None:
    """A hint is timed as a user gets it: afresh, from the start, and from halfway."""
    texts = {genre: [r["id"] for r in records[::3]] for genre, records in tathams(data).items()}
    for genre, records in published(data):
        small = (
            r["url"]
            for r in records[:USUAL]
            if len(unpuzzle.parse(genre, r["url"]).cells) <= LARGEST
        )
        texts[genre] = list(small) or texts.get(genre, [])
    rows, waits, walks, brief = [], list[float](), list[float](), list[bool]()
    for genre, some in sorted(texts.items()):
        own_waits, own_walks, own_brief = list[float](), list[float](), list[bool]()
        for puzzle in (unpuzzle.parse(genre, text) for text in some[:WALKED]):
            start = time.perf_counter()
            *steps, _ = unpuzzle.walkthrough(puzzle, LIMIT)
            own_walks.append(time.perf_counter() - start)
            own_brief += (len(step.data["constraints"]) <= 3 for step in steps)
            for done in range(0, len(steps), len(steps) // 4 + 1):
                marks = [fact for step in steps[:done] for fact in step.data["facts"]]
                start = time.perf_counter()
                unpuzzle.hint(puzzle, LIMIT, progress=marks)
                own_waits.append(time.perf_counter() - start)
        if own_waits:
            rows.append([genre, *_summary(own_waits, own_walks, own_brief)])
            waits, walks, brief = waits + own_waits, walks + own_walks, brief + own_brief
    headings = ["Median / worst", "A hint", "A walkthrough", "Steps with at most three constraints"]
    table(headings, [*rows, ["all", *_summary(waits, walks, brief)]])


def _summary(waits: list[float], walks: list[float], brief: list[bool]) -> list[str]:
    return [spread(waits, LIMIT), spread(walks, LIMIT), f"{sum(brief) / len(brief):.0%}"]


def grades(data: Path) -> None:
    correlations = {}
    for genre, records in sorted(tathams(data).items()):
        levelled = [record for record in records if record["level"] is not None]
        if len(set(levels := [record["level"] for record in levelled])) > 1:
            scores = [
                unpuzzle.grade(unpuzzle.parse(genre, r["id"])).data["score"] for r in levelled
            ]
            correlations[genre] = pandas.Series(levels).rank().corr(pandas.Series(scores).rank())
    correlations["median"] = median(correlations.values())
    table(["Genre", "Spearman"], ([genre, f"{each:.2f}"] for genre, each in correlations.items()))


def _made_by_tatham(genre: str) -> str:
    if genre not in PRESETS or not (program := shutil.which(f"sgt-{GAMES[genre]}")):
        return ""
    start = time.perf_counter()
    subprocess.run(
        [program, "--generate", str(SEEDS), PRESETS[genre]], capture_output=True, check=True
    )
    return duration((time.perf_counter() - start) / SEEDS)


def new_puzzles() -> None:
    rows, medians = [], []
    for genre in (kind.name for kind in registry.working() if kind not in registry.featured()):
        times, size = [], ""
        for seed in range(SEEDS):
            start = time.perf_counter()
            times.append(float(LIMIT))
            with suppress(unpuzzle.GaveUp):
                (puzzle,) = unpuzzle.generate(
                    genre, difficulty="medium", seed=seed, time_limit=LIMIT
                )
                times[-1], size = time.perf_counter() - start, puzzle.dimensions
        medians.append(median(times))
        rows.append([genre, size, spread(times, LIMIT), _made_by_tatham(genre)])
    table(["A medium puzzle", "Size", "Median / worst", "Tatham's, mean"], rows)
    click.echo(f"\nThe median over the genres is {duration(median(medians))}.")


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--only", type=click.Choice(["hints", "grades", "new"]))
def main(data: Path, only: str | None) -> None:
    parts = {"hints": lambda: hints(data), "grades": lambda: grades(data), "new": new_puzzles}
    for name in [only] if only else parts:
        parts[name]()


if __name__ == "__main__":
    main()
