"""Sparse Train Tracks: the engines beside the plain formulation, on known and on fresh puzzles."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median

import click

import unpuzzle
from benchmarks.measure import spread, table
from benchmarks.sparse_tracks import sparse_puzzle
from unpuzzle.core.run import Run
from unpuzzle.encoders.clauses import Formula
from unpuzzle.modelling.constraints.routes import Strand
from unpuzzle.models.traintracks.puzzle import Puzzle
from unpuzzle.solvers.sat import SatSolver

LIMIT = 10


def plain(puzzle: Puzzle) -> float:
    """The baseline: the local rules, and a clause against the edges of each loop that turns up."""
    run = Run(LIMIT)
    model = unpuzzle.to_model(puzzle)
    (path,) = (constraint for constraint in model.constraints if isinstance(constraint, Strand))
    with SatSolver(cnf := Formula(model).cnf, run) as solver, suppress(unpuzzle.GaveUp):
        while (true := solver.solve()) and len(pieces := path.pieces(true)) > 1:
            for cells in (piece for piece in pieces if path.ends[0] not in piece):
                edges = {edge for cell in cells for edge in path.links[cell].values()}
                cnf.add(*(-edge for edge in sorted(edges & true)))
    return run.seconds


def engine(name: str, threads: int, puzzle: Puzzle) -> float:
    return unpuzzle.solve(puzzle, name, LIMIT, threads=threads).seconds


WAYS: dict[str, Callable[[Puzzle], float]] = {
    "plain": plain,
    "sat": partial(engine, "sat", 1),
    "cpsat, one core": partial(engine, "cpsat", 1),
    "cpsat, two": partial(engine, "cpsat", 2),
}


def row(name: str, puzzles: Sequence[Puzzle], ways: Sequence[str]) -> list[str]:
    times = {way: [WAYS[way](puzzle) for puzzle in puzzles] for way in ways}
    cells = {
        way: f"{spread(each, LIMIT)} / {sum(time < LIMIT * 0.99 for time in each)}"
        for way, each in times.items()
    }
    gain = f"{median(times['plain']) / median(times['sat']):.1f}×" if "plain" in times else ""
    return [f"{len(puzzles)} {name}", *(cells.get(way, "") for way in WAYS), gain]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    known = list(unpuzzle.load_all("traintracks", data / "traintracks/sparse.jsonl"))
    rows = [
        row("known 16×16", [p for p in known if p.width == 16], [*WAYS]),
        row("fresh 16×16", [sparse_puzzle(16, seed) for seed in range(24)], ["plain", "sat"]),
        row("known 20×20", [p for p in known if p.width == 20], ["plain", "sat", "cpsat, two"]),
        row("fresh 20×20", [sparse_puzzle(20, seed) for seed in range(40)], ["sat"]),
    ]
    table(["Median / worst / solved", *WAYS, "sat against plain"], rows)


if __name__ == "__main__":
    main()
