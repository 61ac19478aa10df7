"""Hard puzzles with no engine named."""

import json
import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, product
from pathlib import Path
from random import Random
from typing import Any

import click

import unpuzzle
from benchmarks.commands import solve_of
from benchmarks.measure import against, spread, table
from benchmarks.sparse_tracks import sparse_puzzle
from unpuzzle.models.pegs.puzzle import Puzzle
from unpuzzle.models.pegs.theory.position_class import PositionClass

LIMIT = 10


def mid_game(board: str, seed: int) -> Puzzle:
    """After a quarter to a half of the game's jumps, made at random."""
    puzzle: Puzzle = unpuzzle.parse("pegs", board)
    pegs, chance = puzzle.start, Random(seed)
    for _ in range(chance.randint(puzzle.length // 4, puzzle.length // 2)):
        legal = [jump for jump in puzzle.jumps if pegs & {*jump.holes} == {*jump.holes[:2]}]
        pegs ^= {*chance.choice(legal).holes} if legal else set()
    return replace(puzzle, start=pegs)


def full_crosses() -> Iterator[Puzzle]:
    """125 holes with one vacant. Every other one must end at a hole that its class allows."""
    holes = frozenset(h for h in product(range(15), range(15)) if any(5 <= n < 10 for n in h))
    chance = Random(0)
    for vacant in chance.sample(sorted(holes), len(holes)):
        puzzle = Puzzle(holes, holes - {vacant})
        if last := PositionClass(puzzle).last_holes():
            yield puzzle
            yield replace(puzzle, goal=frozenset([chance.choice(last)]))


def groups(data: Path) -> Iterator[tuple[str, list[Any]]]:
    for side in 20, 30, 40, 50:
        yield f"Sparse {side}×{side}", [sparse_puzzle(side, 500 + seed) for seed in range(8)]
    yield "Reference mid-games", list(unpuzzle.load_all("pegs", data / "pegs/midgame.jsonl"))
    for board, count in ("english", 30), ("french", 16), ("wiegleb", 10):
        yield f"Fresh `{board}` mid-games", [mid_game(board, 500 + seed) for seed in range(count)]
    yield "Triangle, b3 to a1", [unpuzzle.parse("pegs", "triangle", vacate="b3", finish="a1")]
    yield "Full boards of 125 holes", list(islice(full_crosses(), 6))


def results(checkout: Path, puzzles: Sequence[Any]) -> list[dict[str, Any]]:
    command = solve_of(checkout, puzzles[0].kind, "-", "--json", "--time-limit", LIMIT)
    lines = "".join(unpuzzle.convert(puzzle, "json") + "\n" for puzzle in puzzles)
    finished = subprocess.run(list(map(str, command)), input=lines, capture_output=True, text=True)
    return list(map(json.loads, finished.stdout.splitlines()))


def summary(results: Sequence[dict[str, Any]]) -> str:
    decided = sum(result["status"] != "unknown" for result in results)
    return f"{decided}: {spread([result['seconds'] for result in results], LIMIT)}"


def row(name: str, checkouts: list[Path], puzzles: Sequence[Any]) -> list[str]:
    runs = [results(checkout, puzzles) for checkout in checkouts]
    for answers in zip(*runs, strict=True):
        if {answer["status"] for answer in answers} >= {"solved", "unsolvable"}:
            raise SystemExit(f"the checkouts disagree on one of: {name}")
    engines = Counter(result["engine"] for result in runs[0] if result["status"] != "unknown")
    return [
        name,
        str(len(puzzles)),
        *map(summary, runs),
        ", ".join(f"{e} {n}" for e, n in engines.most_common()),
    ]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@against
def main(data: Path, checkouts: list[Path]) -> None:
    rows = (row(name, checkouts, puzzles) for name, puzzles in groups(data))
    table(["Group", "Puzzles", "Decided: median / worst", *checkouts[1:], "Answered by"], rows)


if __name__ == "__main__":
    main()
