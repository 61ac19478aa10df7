"""Each kind at a usual size and at ten times that: how much longer each step takes."""

import json
import timeit
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

import unpuzzle
from benchmarks.boggle import rolled
from benchmarks.measure import table
from unpuzzle.api.writing import picture
from unpuzzle.base.phrases import duration
from unpuzzle.models.traintracks.puzzle import End, Puzzle, Track


def snake(side: int) -> str:
    """A track to and fro over every other row, with a third of its pieces given."""
    side += (1 - side) % 4
    path = []
    for row in range(side):
        cols = range(side)[:: 1 if row % 4 < 2 else -1]
        path += [(row, col) for col in (cols[-1:] if row % 2 else cols)]
    counts = [tuple(sum(cell[axis] == n for cell in path) for n in range(side)) for axis in (1, 0)]
    bare = Puzzle(counts[0], counts[1], (End(path[0], "W"), End(path[-1], "S")))
    pieces = Track.along(bare, [(min(p), max(p)) for p in pairwise(path)]).pieces
    given = dict(Random(0).sample(sorted(pieces.items()), len(pieces) // 3))
    return unpuzzle.convert(replace(bare, given=given), "grid")


def field(rows: int) -> str:
    """Two rows of pegs and gaps to clear, above rows of empty holes. The plan is always as long."""
    spare = ["." * 16] * (rows - 2)
    start, goal = "x" + "x." * 7 + ".", "." * 14 + "x."
    return json.dumps({"start": [start, start, *spare], "goal": [goal, goal, *spare]})


CASES = {
    "traintracks": (snake(21), snake(65)),
    "pegs": (field(2), field(20)),
    "boggle": (rolled(50, Random(0)), rolled(158, Random(0))),
}


def steps(kind: str, text: str) -> dict[str, float]:
    puzzle = unpuzzle.parse(kind, text)
    result = unpuzzle.solve(puzzle, time_limit=60, threads=1)
    assert result.solution is not None
    written = json.dumps(result.to_json())
    one_word = unpuzzle.parse(kind, text, word="tear") if kind == "boggle" else puzzle
    work: dict[str, Callable[[], Any]] = {
        "read": lambda: unpuzzle.parse(kind, text),
        "solve": lambda: unpuzzle.solve(puzzle, threads=1),
        "check": lambda: unpuzzle.check(puzzle, written),
        "draw": result.draw,
        "SVG": lambda: picture(result, "svg"),
        "hint": lambda: unpuzzle.hint(puzzle),
        "export": lambda: unpuzzle.export(
            one_word, "dimacs", **{"horizon": 8} if kind == "pegs" else {}
        ),
    }
    return {name: min(timeit.repeat(step, number=1, repeat=2)) for name, step in work.items()}


def main() -> None:
    rows, names = [], list[str]()
    for kind, texts in CASES.items():
        usual, large = (steps(kind, text) for text in texts)
        names = list(usual)
        rows.append([kind, *(f"{duration(large[n])}, {large[n] / usual[n]:.0f}×" for n in names)])
    table(["At ten times the size", *names], rows)


if __name__ == "__main__":
    main()
