"""A seed makes a puzzle, and a picture of it."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

import unpuzzle
from benchmarks.pictures import camera
from benchmarks.pictures.hand import half_played
from benchmarks.pictures.styles import ON_SCREENS, STYLES
from unpuzzle.boards.lattice import Cell
from unpuzzle.models.traintracks.puzzle import OPPOSITE, End, Puzzle, beyond, piece_of


class Sample(NamedTuple):
    puzzle: Puzzle
    content: bytes


def sample(
    style: str, seed: int, size: tuple[int, int] | None = None, played: bool = False
) -> Sample:
    chance = Random(f"{style} {seed}")
    width = chance.randint(4, 15)
    size = size or (width, chance.choice([width, chance.randint(4, 15)]))
    grade = chance.choice(["easy", "medium"]) if min(size) > 5 else "easy"
    (puzzle,) = unpuzzle.generate("traintracks", size=size, difficulty=grade, seed=seed)
    if not style.startswith("sgt"):  # Tatham's ends are always on the left and at the bottom.
        for _ in range(chance.choice([0, 0, 1, 2, 3])):
            puzzle = _turned(puzzle)
    if style == "solved":
        puzzle = replace(puzzle, given=unpuzzle.solve(puzzle).solutions[0].pieces)
    if played:
        puzzle = half_played(puzzle, chance)
    page = camera.on_a_page(STYLES[style](puzzle, chance), chance)
    if style in ON_SCREENS and chance.random() < 0.4:
        return Sample(puzzle, camera.saved(page, "PNG"))
    photo = camera.photographed(page, chance, chance.randint(600, 900) + 45 * max(size))
    format = chance.choice(["JPEG"] * 7 + ["PNG", "WEBP", "HEIF"])
    orientation, quality = chance.choice([1, 1, 3, 6, 8]), chance.randint(55, 90)
    return Sample(puzzle, camera.saved(photo, format, orientation, quality))


def _turned(puzzle: Puzzle) -> Puzzle:
    """A quarter turn clockwise."""
    sides = str.maketrans("NESW", "ESWN")
    cells = {(row, col): (col, puzzle.height - 1 - row) for row, col in puzzle.cells}
    return replace(
        puzzle,
        cols=puzzle.rows[::-1],
        rows=puzzle.cols,
        ends=tuple(End(cells[cell], side.translate(sides)) for cell, side in puzzle.ends),
        given={cells[cell]: piece_of(p.translate(sides)) for cell, p in puzzle.given.items()},
    )


def is_the_same(read: Puzzle, true: Puzzle) -> bool:
    """Not every style says which end is A, and Tatham draws a piece between two that meet it."""
    return _as_drawn(read) == _as_drawn(true)


def _as_drawn(puzzle: Puzzle) -> Puzzle:
    met: dict[Cell, str] = {}
    for cell, piece in puzzle.given.items():
        for side in piece:
            met[beyond(cell, side)] = met.get(beyond(cell, side), "") + OPPOSITE[side]
    between = {cell: piece_of(sides) for cell, sides in met.items() if len(sides) == 2}
    inner = {cell: piece for cell, piece in between.items() if cell in puzzle}
    return replace(puzzle, ends=tuple(sorted(puzzle.ends)), given=inner | dict(puzzle.given))
