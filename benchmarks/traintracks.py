"""Train Tracks: engines, connectivity encodings, and multi-puzzle-solver."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import click

import unpuzzle
from benchmarks.measure import process, spread, table
from unpuzzle.base.phrases import duration
from unpuzzle.encoders.cycles import ENCODINGS
from unpuzzle.models.traintracks import KIND
from unpuzzle.models.traintracks.puzzle import Puzzle

LIMIT = 10
ENGINES = KIND.compared_engines
Groups = dict[str, list[Puzzle]]


def engines(groups: Groups) -> None:
    def cell(puzzles: Sequence[Puzzle], engine: str) -> str:
        limit = 1 if engine == "dfs" else LIMIT
        results = [unpuzzle.solve(puzzle, engine, limit, threads=1) for puzzle in puzzles]
        return spread([result.seconds for result in results], limit)

    rows = ([name, *(cell(group, e) for e in ENGINES)] for name, group in groups.items())
    table(["Median / worst", *ENGINES], rows)


def encodings(groups: Groups, folder: Path) -> None:
    def cell(puzzles: Sequence[Puzzle], encoding: str) -> str:
        times, sizes = [], []
        for puzzle in puzzles:
            model = unpuzzle.to_cnf(puzzle, encoding=encoding)
            (folder / "p.cnf").write_text(model.dimacs())
            times.append(process("cadical", "-q", "-t", LIMIT, folder / "p.cnf").seconds)
            sizes.append(len(model.cnf.clauses))
        return f"{duration(median(times))} / {duration(sum(times))} / {median(sizes):,.0f}"

    rows = ([name, *(cell(group, e) for e in ENCODINGS)] for name, group in groups.items())
    table(["cadical: median / total / clauses", *ENCODINGS], rows)


def rival(published: Sequence[Puzzle], python: Path) -> None:
    puzzles = [puzzle for puzzle in published if len(puzzle.cells) <= 400]
    output = subprocess.run(
        [python, Path(__file__).with_name("multi_puzzle_solver.py")],
        input="".join(unpuzzle.convert(puzzle, "json") + "\n" for puzzle in puzzles),
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    theirs = json.loads(output.splitlines()[-1])
    accepted = [(puzzle, time) for puzzle, time in zip(puzzles, theirs, strict=True) if time]
    eights = [pair for pair in accepted if pair[0].width == pair[0].height == 8]
    largest = max(accepted, key=lambda pair: len(pair[0].cells))

    def row(name: str, pairs: list[tuple[Puzzle, float]]) -> list[str]:
        ratios = (
            median(time / unpuzzle.solve(p, engine, unique=True).seconds for p, time in pairs)
            for engine in ("cpsat", "sat")
        )
        return [name, duration(median(t for _, t in pairs)), *(f"{r:.0f}×" for r in ratios)]

    size = f"{largest[0].width}×{largest[0].height}"
    table(
        ["Median, `--unique`", "multi-puzzle-solver", "cpsat is faster by", "sat is faster by"],
        [row("8×8", eights), row(f"All {len(accepted)}", accepted), row(size, [largest])],
    )


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--rival-python", type=Path, help="A Python that has multi-puzzle-solver.")
def main(data: Path, rival_python: Path | None) -> None:
    published = list(unpuzzle.load_all("traintracks", data / "traintracks/published.jsonl"))
    sparse = list(unpuzzle.load_all("traintracks", data / "traintracks/sparse.jsonl"))
    groups = {
        "Published 8×8": [p for p in published if p.width == p.height == 8],
        "Published, all": published,
        **{f"Sparse {n}×{n}": [p for p in sparse if p.width == n] for n in (12, 16)},
    }
    with tempfile.TemporaryDirectory() as folder:
        engines(groups)
        encodings(groups, Path(folder))
    if rival_python:
        rival(published, rival_python)


if __name__ == "__main__":
    main()
