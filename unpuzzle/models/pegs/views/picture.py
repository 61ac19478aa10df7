"""A plan as a sheet of small boards, one for each move."""

import math
from typing import NamedTuple

from unpuzzle.drawing.scene import ACCENT, INK, TINT, WOOD, Disc, Label, Lines, Point, Scene, arrow
from unpuzzle.models.pegs.puzzle import Hole, Plan, Position, Puzzle, name_of

_SPACING = 0.5
_MARGIN = 0.55
_CAPTION = 0.5


class Panel(NamedTuple):
    caption: str
    position: Position
    move: list[Hole]


def scene(puzzle: Puzzle, plan: Plan | None) -> Scene:
    points = _layout(puzzle)
    width = max(max(x for x, _ in points.values()) + 2 * _MARGIN, 2.5)
    height = max(y for _, y in points.values()) + 2 * _MARGIN + _CAPTION
    panels = _panels(puzzle, plan)
    across = min(len(panels), math.ceil(math.sqrt(1.5 * len(panels))))
    picture = Scene(puzzle.name, across * width, math.ceil(len(panels) / across) * height)

    for index, (caption, position, move) in enumerate(panels):
        left, top = index % across * width, index // across * height
        at = {h: (left + _MARGIN + x, top + _MARGIN + _CAPTION + y) for h, (x, y) in points.items()}
        size = min(0.28, 1.5 * width / len(caption))
        picture.shapes.append(Label((left + width / 2, top + 0.45), caption, size))
        picture.shapes += [Disc(centre, _SPACING * 0.8, TINT) for centre in at.values()]
        for hole, centre in at.items():
            colour = ACCENT if hole in move[:1] else INK
            picture.shapes.append(
                Disc(centre, 0.17, colour) if hole in position else Disc(centre, 0.08, WOOD)
            )
        if move:
            picture.shapes.append(Lines(arrow([at[hole] for hole in move], 0.18), ACCENT, 0.06))
    return picture


def _layout(puzzle: Puzzle) -> dict[Hole, Point]:
    slant, rise = (0.5, math.sqrt(3) / 2) if puzzle.lattice == "triangle" else (0, 1)
    points = {(r, c): (c - slant * r, r * rise) for r, c in sorted(puzzle.holes)}
    left, top = (min(point[axis] for point in points.values()) for axis in (0, 1))
    return {h: ((x - left) * _SPACING, (y - top) * _SPACING) for h, (x, y) in points.items()}


def _panels(puzzle: Puzzle, plan: Plan | None) -> list[Panel]:
    if plan is None:
        goal = [] if puzzle.goal is None else [Panel("Goal", puzzle.goal, [])]
        return [Panel("Start", puzzle.start, []), *goal]
    positions = list(plan.positions(puzzle.start))
    panels, made = [], 0
    for number, move in enumerate(plan.moves, 1):
        panels.append(Panel(f"{number}. {'-'.join(map(name_of, move))}", positions[made], move))
        made += len(move) - 1
    return [*panels, Panel("Finish", positions[-1], [])]
