"""Times multi-puzzle-solver on JSON lines from standard input, in its own environment."""

import json
import sys
import time
from importlib import import_module
from typing import Any

import numpy as np


def seconds(puzzle: dict[str, Any]) -> float | None:
    """The time to find every solution, or None if the package does not find exactly one."""
    tracks = import_module("puzzle_solver.puzzles.tracks.tracks")
    board = np.full((puzzle["height"], puzzle["width"]), "  ")
    for row, col, piece in puzzle["given"]:
        board[row, col] = piece.translate(str.maketrans("NSEW", "UDRL"))
    start = time.perf_counter()
    model = tracks.Board(board, side=np.array(puzzle["rows"]), top=np.array(puzzle["cols"]))
    found = model.solve_and_print(verbose=False)
    return time.perf_counter() - start if len(found) == 1 else None


if __name__ == "__main__":
    print(json.dumps([seconds(json.loads(line)) for line in sys.stdin]))
