"""A puzzle or its solution as rails and sleepers."""

import math
from collections.abc import Mapping

from unpuzzle.boards.canvas import MARKS, STROKES, TEXT, Canvas, point
from unpuzzle.boards.lattice import Cell, Lattice, middle_of
from unpuzzle.drawing.scene import (
    ACCENT,
    INK,
    RULE,
    TINT,
    WOOD,
    Disc,
    Label,
    Lines,
    Point,
    Printed,
    Scene,
)
from unpuzzle.models.traintracks.puzzle import GLYPHS, STEP, Piece, Puzzle, Track, beyond

_RAILS = (-0.14, 0.14)
_SLEEPER_REACH = 0.23
_SLEEPERS = (1 / 6, 1 / 2, 5 / 6)
_CURVE_SEGMENTS = 8
_RULES = (
    "Lay one track from A to B. A cell holds a straight piece, a quarter turn or nothing. Each "
    "number tells how many cells of its row or column hold a piece. The track never crosses itself "
    "or branches, there is no separate loop, and the pieces that are printed stay as they are."
)


def centre(cell: Cell) -> Point:
    return point(middle_of(cell))


def _ruled(lattice: Lattice) -> Canvas:
    canvas = Canvas(lattice)
    canvas.grid(RULE, frame=0.04)
    return canvas


def painted(puzzle: Puzzle, track: Track | None) -> Canvas:
    canvas = _ruled(puzzle.lattice)
    for cell in sorted(puzzle.given.keys() | puzzle.track):
        canvas.fill(cell, TINT)
    canvas.add(STROKES, *railway(track.pieces if track else puzzle.given, INK))
    for cell in sorted(puzzle.empty):
        canvas.label(cell, "×", WOOD, 0.4)
    unshaped = sorted(puzzle.track - puzzle.given.keys()) if track is None else []
    canvas.add(MARKS, *(Disc(centre(cell), 0.12, WOOD) for cell in unshaped))
    _paint_margins(puzzle, canvas)
    return canvas


def _paint_margins(puzzle: Puzzle, canvas: Canvas) -> None:
    """The counts stand above and on the right, one place further out if an end is there too."""
    sides = {end.side for end in puzzle.ends}
    top, right = -0.45 - 0.7 * ("N" in sides), puzzle.width + 0.5 + 0.7 * ("E" in sides)
    counts = [((c + 0.5, top), count) for c, count in enumerate(puzzle.cols)]
    counts += [((right, r + 0.5), count) for r, count in enumerate(puzzle.rows)]
    canvas.add(TEXT, *(Label(at, str(count), 0.44) for at, count in counts if count is not None))
    for letter, end in zip("AB", puzzle.ends, strict=True):
        canvas.add(TEXT, Label(centre(beyond(*end)), letter, 0.52, ACCENT))
    # The margins do not depend on what stands in them, so that a book's grids line up.
    canvas.reach((-0.45, top), 0.25)
    canvas.reach((right, puzzle.height + 0.5), 0.2)


def scene(puzzle: Puzzle, track: Track | None) -> Scene:
    return painted(puzzle, track).scene(puzzle.name)


def of_track(track: Track) -> Scene:
    canvas = _ruled(Lattice(track.height, track.width))
    canvas.add(STROKES, *railway(track.pieces, INK))
    return canvas.scene("A track")


def in_print(puzzle: Puzzle, track: Track) -> Printed:
    """Rails would clog at the size of an answer, so there the track is one line."""
    answer = painted(puzzle, Track(track.width, track.height, {}))
    line = [_rail(centre(cell), piece, 0) for cell, piece in track.pieces.items()]
    answer.add(STROKES, Lines(line, INK, 0.22))
    return Printed(_RULES, scene(puzzle, None), answer.scene(puzzle.name))


def railway(marks: Mapping[Cell, str], colour: str) -> list[Lines]:
    """Sleepers and rails, for those marks that are whole pieces."""
    pieces = [(centre(cell), mark) for cell, mark in marks.items() if mark in GLYPHS]
    return [
        Lines([sleeper for piece in pieces for sleeper in _sleepers(*piece)], WOOD, 0.085),
        Lines([_rail(*piece, across) for piece in pieces for across in _RAILS], colour, 0.05),
    ]


def _point(middle: Point, piece: Piece, along: float, across: float) -> Point:
    """A point `along` a piece from 0 to 1, and `across` from its middle line."""
    x, y = middle
    if piece == "EW":
        return x + along - 0.5, y + across
    if piece == "NS":
        return x + across, y + along - 0.5
    # A turn is a quarter circle about the corner between its two sides.
    down, right = STEP[piece[0]][0], STEP[piece[1]][1]
    radius, angle = 0.5 + across, along * math.pi / 2
    return x + right * (0.5 - radius * math.cos(angle)), y + down * (0.5 - radius * math.sin(angle))


def _rail(middle: Point, piece: Piece, across: float) -> list[Point]:
    segments = 1 if piece in ("EW", "NS") else _CURVE_SEGMENTS
    return [_point(middle, piece, step / segments, across) for step in range(segments + 1)]


def _sleepers(middle: Point, piece: Piece) -> list[list[Point]]:
    ends = -_SLEEPER_REACH, _SLEEPER_REACH
    return [[_point(middle, piece, along, across) for across in ends] for along in _SLEEPERS]
