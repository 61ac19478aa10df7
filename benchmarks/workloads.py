"""Jobs that use only the public API, so that any release can run them. See `everyday`."""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import unpuzzle


def _tracks(data: Path, name: str, width: int | None = None) -> list[Any]:
    puzzles = unpuzzle.load_all("traintracks", data / f"traintracks/{name}.jsonl")
    return [puzzle for puzzle in puzzles if width is None or puzzle.width == puzzle.height == width]


def _slips(data: Path) -> list[Any]:
    """Published puzzles with two counts swapped, which mostly leaves no solution."""
    swapped = (
        replace(p, rows=(p.rows[-1], *p.rows[1:-1], p.rows[0]))
        for p in _tracks(data, "published", 8)
    )
    return [puzzle for puzzle in swapped if unpuzzle.solve(puzzle, "sat").status == "unsolvable"][
        :9
    ]


def _pegs(data: Path) -> list[Any]:
    return list(unpuzzle.load_all("pegs", data / "pegs/problems.jsonl"))


def _generate(seed: int) -> None:
    list(unpuzzle.generate("traintracks", size=(10, 10), difficulty="hard", seed=seed))


_PUBLISHED, _EIGHTS = (
    partial(_tracks, name="published"),
    partial(_tracks, name="published", width=8),
)
_SPARSE = partial(_tracks, name="sparse", width=16)
_CPSAT, _SAT = (partial(unpuzzle.solve, engine=e, threads=1) for e in ("cpsat", "sat"))

#: The inputs, and what to do with each.
WORKLOADS: dict[str, tuple[Callable[[Path], list[Any]], Callable[[Any], object]]] = {
    "Published, no engine named": (_PUBLISHED, unpuzzle.solve),
    "Published, `cpsat`": (_PUBLISHED, _CPSAT),
    "Published, `sat`": (_PUBLISHED, _SAT),
    "Published 8×8, `cpsat --unique`": (_EIGHTS, partial(_CPSAT, unique=True)),
    "Published 8×8, `sat --unique`": (_EIGHTS, partial(_SAT, unique=True)),
    "Sparse 12×12, `cpsat`": (partial(_tracks, name="sparse", width=12), _CPSAT),
    "Sparse 16×16, `sat`": (_SPARSE, _SAT),
    "Sparse 20×20, `sat`": (partial(_tracks, name="sparse", width=20), _SAT),
    "Published, export": (_PUBLISHED, unpuzzle.export),
    "Published 8×8, every hint": (_EIGHTS, lambda puzzle: list(unpuzzle.walkthrough(puzzle))),
    "Explaining a slip": (_slips, unpuzzle.explain),
    "Generating a hard 10×10": (lambda _: list(range(7)), _generate),
    "Reference peg problems, no engine named": (_pegs, unpuzzle.solve),
}


def main(data: Path, name: str) -> None:
    """Prints the median and the mean time."""
    load, work = WORKLOADS[name]
    work((inputs := load(data))[0])
    times = []
    for each in inputs:
        start = time.perf_counter()
        work(each)
        times.append(time.perf_counter() - start)
    print(median(times), sum(times) / len(times))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
