"""A game in progress, and its marks as an unsteady hand draws them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np
from PIL import ImageDraw

import unpuzzle
from unpuzzle.boards.lattice import Cell
from unpuzzle.models.traintracks.puzzle import STEP, Puzzle, Track, beyond

Point = tuple[float, float]

_TOOLS = "#1c2f9a", "#223", "#b02030", "#8a8a8e", "#a2a2a6"


def half_played(puzzle: Puzzle, chance: Random, may_err: bool = True) -> Puzzle:
    """Track from A for some way, which may then turn wrong, and crosses on some empty cells."""
    (solution,) = unpuzzle.solve(puzzle).solutions
    path = list(solution.follow(*puzzle.ends[0]))
    path = path[: chance.randint(len(path) // 4, len(path) * 3 // 4) + 1]
    for _ in range(chance.choice([0, 2]) * may_err):
        ahead = (beyond(path[-1], side) for side in STEP)
        free = [c for c in ahead if c in puzzle and c not in {*path, *puzzle.required}]
        path += chance.sample(free, 1) if free and path[-1] not in puzzle.required else []
    laid = Track.along(puzzle, [(min(pair), max(pair)) for pair in pairwise(path)]).pieces
    share = chance.choice([0, 0.3, 0.6, 1])
    unused = [cell for cell in puzzle.cells if cell not in solution.pieces]
    marks = {cell: "empty" for cell in unused if chance.random() < share}
    marks |= {cell: laid[cell] for cell in path}
    return replace(puzzle, progress={c: m for c, m in marks.items() if c not in puzzle.given})


def scribble(
    draw: ImageDraw.ImageDraw, at: Callable[[float, float], Point], puzzle: Puzzle, chance: Random
) -> None:
    colour, width = chance.choice(_TOOLS), chance.randint(3, 6)
    wobble, roundness = chance.uniform(0.03, 0.09), chance.random()
    gates: dict[Point, Point] = {}

    def near(x: float, y: float, play: float = wobble) -> Point:
        return x + chance.uniform(-play, play), y + chance.uniform(-play, play)

    def gate(cell: Cell, side: str) -> Point:
        """Where the line crosses a side, which is the same for both cells."""
        down, right = STEP[side]
        x, y = cell[1] + 0.5 + right / 2, cell[0] + 0.5 + down / 2
        slip = chance.uniform(-1.5, 1.5) * wobble
        return gates.setdefault((x, y), (x + slip * abs(down), y + slip * abs(right)))

    def stroke(*points: Point) -> None:
        steps = np.linspace(0, len(points) - 1, 12)
        line = np.transpose(
            [np.interp(steps, range(len(points)), axis) for axis in zip(*points, strict=True)]
        )
        draw.line([at(*near(x, y, 0.012)) for x, y in line], colour, width, "curve")

    for (row, col), mark in puzzle.progress.items():
        x, y = near(col + 0.5, row + 0.5)
        if mark == "empty":
            reach = chance.uniform(0.16, 0.32)
            for way in -reach, reach:
                stroke(near(x - reach, y - way, 0.05), near(x + reach, y + way, 0.05))
            continue
        ends = [gate((row, col), side) for side in mark]
        pull = 0.55 * roundness * (len(ends) == 2)
        bend = np.multiply(1 - pull, (x, y)) + pull * np.mean(ends, axis=0)
        stroke(ends[0], (bend[0], bend[1]), *ends[1:])
