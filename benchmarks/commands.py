"""Whole commands, short and long."""

import random
import sys
import tempfile
from pathlib import Path
from statistics import median

import click

from benchmarks.boggle import BIG_LIST, rolled
from benchmarks.measure import HERE, SOLVE, Cost, against, process, table

SAMPLE = HERE / "puzzles/traintracks/puzzle.txt"


def in_turn(commands: list[list[object]], rounds: int) -> list[Cost]:
    """They take turns, since a shared machine's speed drifts. A first round fills the caches."""
    costs = [[process(*command) for command in commands] for _ in range(rounds + 1)][1:]
    return [Cost(*map(median, zip(*own, strict=True))) for own in zip(*costs, strict=True)]


def solve_of(checkout: Path, *arguments: object) -> list[object]:
    return ["env", f"PYTHONPATH={checkout}", SOLVE, *arguments]


@click.command(help=__doc__)
@against
@click.option("--short", is_flag=True, help="Leave out the long jobs.")
def main(checkouts: list[Path], short: bool) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (board := Path(folder, "board.txt")).write_text(rolled(250, random.Random(0)))
        jobs: list[tuple[str, list[object], int]] = [
            ("An 8×8 Train Tracks", ["traintracks", SAMPLE], 21),
            ("`pegs english`", ["pegs", "english"], 21),
            ("A 4×4 Boggle", ["boggle", rolled(4, random.Random(0))], 21),
            ("`pegs english --count-solutions`", ["pegs", "english", "--count-solutions"], 3),
            ("`pegs english --fewest-moves`", ["pegs", "english", "--fewest-moves"], 3),
            ("Boggle 250×250, `wamerican-insane`", ["boggle", board, "--words", BIG_LIST], 5),
        ]
        rows = []
        for name, arguments, rounds in jobs[: 3 if short else None]:
            rows.append([name, *in_turn([solve_of(c, *arguments) for c in checkouts], rounds)])
    table(["Whole command", "Time and memory", *checkouts[1:]], rows)
    importing: list[object] = [sys.executable, "-c", "import ortools.sat.python.cp_model"]
    bare, ours = in_turn([importing, solve_of(HERE, "traintracks", SAMPLE)], 21)
    print(f"\nThe 8×8 takes {ours.seconds / bare.seconds:.2f} of the time of importing `cp_model`.")


if __name__ == "__main__":
    main()
