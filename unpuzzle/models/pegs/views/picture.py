"""A plan as a sheet of small boards, one for each move."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from unpuzzle.base.phrases import plural
from unpuzzle.core.result import Result
from unpuzzle.drawing.scene import (
    ACCENT,
    INK,
    TINT,
    WOOD,
    Disc,
    Label,
    Lines,
    Point,
    Printed,
    Scene,
    arrow,
    ring,
    tiled,
)
from unpuzzle.models.pegs.puzzle import Hole, Plan, Position, Puzzle, column_name, name_of
from unpuzzle.models.pegs.views.draw import endings

_SPACING = 0.5
_MARGIN = 0.5
_CAPTION = 0.5
_LABELS, _LABEL_GAP = 0.3, 0.58
_RULES = (
    "Black discs are pegs, and rings are empty holes; coins make good pegs. Jump a peg over its "
    "neighbour, along a line of holes, into the empty hole beyond, and take the neighbour away. "
    "On a square board no jump is diagonal, unless the puzzle says so. "
    "In the solutions, d2-d4 is a jump from d2 to d4, and a longer chain is one peg that jumps on."
)


class Panel(NamedTuple):
    caption: str
    position: Position
    move: list[Hole]


def scene(puzzle: Puzzle, plan: Plan | None) -> Scene:
    return tiled(puzzle.name, [_drawn(puzzle, panel) for panel in _panels(puzzle, plan)])


def sheet(result: Result[Puzzle, Plan], **_: object) -> Scene | None:
    """A table of single vacancies: a ring is the vacancy, and a peg is where the last can stand."""
    if "table" not in result.facts:
        return None
    puzzle, panels = result.puzzle, []
    at = _moved(_layout(puzzle), _CAPTION)
    for vacated, lasts in endings(result).items():
        pegs = frozenset(hole for hole, mark in lasts.items() if mark != "?")
        panels.append(panel := _drawn(puzzle, Panel(f"Vacate {name_of(vacated)}", pegs, [])))
        panel.shapes.append(Lines([ring(at[vacated], 0.23)], ACCENT, 0.04))
        panel.shapes += [
            Label(at[h], m, 0.17, TINT if h in pegs else INK) for h, m in lasts.items()
        ]
    return tiled(puzzle.name, panels)


def _drawn(puzzle: Puzzle, panel: Panel) -> Scene:
    points, (caption, position, move) = _layout(puzzle), panel
    (width, height), at = _extent(points), _moved(points, _CAPTION)
    picture = Scene(caption, max(width, 2.5), height + _CAPTION)
    size = min(0.28, 1.5 * picture.width / len(caption))
    picture.shapes.append(Label((picture.width / 2, 0.4), caption, size))
    picture.shapes += [Disc(centre, _SPACING * 0.8, TINT) for centre in at.values()]
    picture.shapes += _labels(puzzle, at)
    for hole, centre in at.items():
        colour = ACCENT if hole in move[:1] else INK
        is_peg = hole in position
        picture.shapes.append(Disc(centre, 0.17, colour) if is_peg else Disc(centre, 0.08, WOOD))
    if move:
        picture.shapes.append(Lines(arrow([at[hole] for hole in move], 0.18), ACCENT, 0.06))
    return picture


def in_print(puzzle: Puzzle, plan: Plan) -> Printed:
    points = _layout(puzzle)
    at, board = _moved(points, 0), Scene(puzzle.name, *_extent(points))
    board.shapes += _labels(puzzle, at)
    board.shapes += [Disc(at[hole], 0.15, INK) for hole in sorted(puzzle.start)]
    board.shapes.append(Lines([ring(centre, 0.15) for centre in at.values()], INK, 0.018))
    board.shapes.append(
        Lines([_square(at[hole]) for hole in sorted(puzzle.goal or ())], INK, 0.025)
    )
    goal = "one peg" if puzzle.goal is None else "pegs in just the boxed holes"
    if puzzle.goal is not None and len(puzzle.goal) == 1:
        goal = f"one peg, in {name_of(*puzzle.goal)}"
    task = f"Finish with {goal}: {plural(len(plan.jumps), 'jump')}."
    task += " Diagonals too." * puzzle.diagonals
    return Printed(
        _RULES,
        board,
        board,
        task,
        ", ".join(str(plan).split()),
    )


def _square(centre: Point) -> list[Point]:
    corners = (-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1)
    return [(centre[0] + 0.225 * x, centre[1] + 0.225 * y) for x, y in corners]


def _extent(points: Mapping[Hole, Point]) -> Point:
    right, bottom = (max(point[axis] for point in points.values()) for axis in (0, 1))
    return right + _LABELS + 2 * _MARGIN, bottom + _LABELS + 2 * _MARGIN


def _moved(points: Mapping[Hole, Point], top: float) -> dict[Hole, Point]:
    edge = _MARGIN + _LABELS
    return {hole: (edge + x, top + edge + y) for hole, (x, y) in points.items()}


def _labels(puzzle: Puzzle, at: Mapping[Hole, Point]) -> list[Label]:
    """Where a column slants, its letter stands where it would go on."""
    left, top = (min(point[axis] for point in at.values()) - _LABEL_GAP for axis in (0, 1))
    rows = {row: at[row, col] for row, col in sorted(at, reverse=True)}
    cols = {col: at[row, col] for row, col in sorted(at, reverse=True)}
    if not puzzle.is_staggered:
        numbers = {row: (left, y) for row, (_, y) in rows.items()}
        letters = {col: (x, top) for col, (x, _) in cols.items()}
    else:
        numbers = {row: (x - _LABEL_GAP, y) for row, (x, y) in rows.items()}
        letters = {col: (x + _LABEL_GAP / 2, y - _LABEL_GAP * 0.87) for col, (x, y) in cols.items()}
    named = [(str(row + 1), point) for row, point in numbers.items()]
    named += [(column_name(col), point) for col, point in letters.items()]
    return [Label(point, text, 0.24) for text, point in named]


def _layout(puzzle: Puzzle) -> dict[Hole, Point]:
    slant, rise = (0.5, math.sqrt(3) / 2) if puzzle.is_staggered else (0, 1)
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
