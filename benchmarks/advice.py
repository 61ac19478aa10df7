"""Hints, corrections and the generators."""

import json
import random
import subprocess
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import median

import click

import unpuzzle
from benchmarks.measure import bounded, spread, table
from unpuzzle.base.phrases import duration
from unpuzzle.models.traintracks.puzzle import GLYPHS, SIDES, Puzzle, beyond

SIZES = {8: 9, 15: 5, 20: 3, 30: 3}
LIMIT = 60
RIVAL_LIMIT = 10


def hints(puzzles: Sequence[Puzzle]) -> None:
    finished, by_solver, waits = 0, 0, []
    for puzzle in puzzles:
        started = time.perf_counter()
        for hint in unpuzzle.walkthrough(puzzle):  # It raises if a hint contradicts the solution.
            waits += [time.perf_counter() - started] * (len(puzzle.cells) == 64)
            by_solver += hint.data.get("rule") == "solver"
            started = time.perf_counter()
        finished += hint.reason == "The track is complete."
    table(
        ["Solved by hints alone", "Hints that needed the solver", "An 8×8 hint: median / worst"],
        [[f"{finished} of {len(puzzles)}", by_solver, spread(waits, LIMIT)]],
    )


def turned(puzzle: Puzzle, chance: random.Random) -> Puzzle:
    return replace(
        puzzle,
        given={**puzzle.given, chance.choice(sorted(puzzle.given)): chance.choice([*GLYPHS])},
    )


def moved(puzzle: Puzzle, chance: random.Random) -> Puzzle:
    given, cell = dict(puzzle.given), chance.choice(sorted(puzzle.given))
    given.setdefault(beyond(cell, chance.choice(SIDES)), given.pop(cell))
    return replace(puzzle, given=given)


def swapped(puzzle: Puzzle, chance: random.Random) -> Puzzle:
    cols, rows = list(puzzle.cols), list(puzzle.rows)
    counts = chance.choice([cols, rows])
    i, j = chance.sample(range(len(counts)), 2)
    counts[i], counts[j] = counts[j], counts[i]
    return replace(puzzle, cols=tuple(cols), rows=tuple(rows))


def corrections(puzzles: Sequence[Puzzle]) -> None:
    def row(slip: Callable[[Puzzle, random.Random], Puzzle]) -> list[str]:
        chance, hits = random.Random(0), []
        for puzzle in puzzles:
            for _ in range(300):
                with suppress(unpuzzle.InputError):
                    wrong = slip(puzzle, chance)
                    if (
                        len(wrong.given) == len(puzzle.given)
                        and not unpuzzle.solve(wrong, "sat").solution
                    ):
                        suggested = unpuzzle.explain(wrong).data["corrections"][:3]
                        hits.append(
                            puzzle
                            in [
                                unpuzzle.parse("traintracks", json.dumps(c["puzzle"]))
                                for c in suggested
                            ]
                        )
                        break
        return [slip.__name__, f"{sum(hits)} of {len(hits)}"]

    table(["Slip", "True puzzle among the first three"], map(row, (turned, moved, swapped)))


def generators() -> None:
    def row(size: int, count: int) -> list[str]:
        ours, shares, theirs = [], [], []
        for seed in range(count):
            started = time.perf_counter()
            (puzzle,) = unpuzzle.generate(
                "traintracks", size=(size, size), difficulty="hard", seed=seed
            )
            ours.append(time.perf_counter() - started)
            shares.append(len(puzzle.given) / size**2)
            started = time.perf_counter()
            with suppress(subprocess.TimeoutExpired):
                command = ["sgt-tracks", "--generate", "1", f"{size}x{size}dh#{seed}"]
                subprocess.run(command, capture_output=True, timeout=RIVAL_LIMIT, check=True)
            theirs.append(time.perf_counter() - started)
        return [
            f"{size}×{size}, {count} seeds",
            spread(ours, LIMIT),
            f"{max(shares):.1%}",
            bounded(median(theirs), RIVAL_LIMIT),
        ]

    table(
        ["Hard", "Median / worst", "Most given", "`sgt-tracks`, median"],
        map(row, SIZES, SIZES.values()),
    )
    orders = [
        (size, grade)
        for size in [(6, 6), (8, 8), (10, 7), (7, 10)]
        for grade in ("easy", "medium", "hard")
    ]
    made = [
        p
        for size, grade in orders
        for p in unpuzzle.generate("traintracks", 17, size=size, difficulty=grade, seed=0)
    ]
    unique = sum(unpuzzle.solve(puzzle, "cpsat", unique=True).facts["unique"] for puzzle in made)
    print(f"\n`cpsat`, which did not make them, finds {unique} of {len(made)} new puzzles unique.")


def best_boards(words: Path) -> None:
    def row(side: int) -> list[object]:
        started = time.perf_counter()
        (board,) = unpuzzle.generate("boggle", size=(side, side), best=True, words=words, seed=0)
        return [
            f"{side}×{side}",
            unpuzzle.solve(board).to_json()["score"],
            duration(time.perf_counter() - started),
        ]

    table(["`--best`, ENABLE2K", "Score", "Time"], map(row, (3, 4)))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    published = unpuzzle.load_all("traintracks", data / "traintracks/published.jsonl")
    unique = [
        p
        for p in published
        if len(p.cells) <= 400 and unpuzzle.solve(p, unique=True).facts.get("unique")
    ]
    hints(unique)
    corrections([puzzle for puzzle in unique if len(puzzle.cells) <= 150 and puzzle.given][::3])
    generators()
    best_boards(data / "boggle/enable2k.txt")


if __name__ == "__main__":
    main()
