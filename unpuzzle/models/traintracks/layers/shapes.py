"""Pieces as rails and sleepers, and a player's other marks as pencil strokes."""

import math
from collections.abc import Mapping

from unpuzzle.boards.canvas import point
from unpuzzle.boards.lattice import Cell, middle_of
from unpuzzle.drawing.scene import INK, WOOD, Lines, Point, ring
from unpuzzle.models.traintracks.puzzle import GLYPHS, STEP, Piece

_RAILS = (-0.14, 0.14)
_SLEEPER_REACH = 0.23
_SLEEPERS = (1 / 6, 1 / 2, 5 / 6)
_CURVE_SEGMENTS = 8


def centre(cell: Cell) -> Point:
    return point(middle_of(cell))


def railway(marks: Mapping[Cell, str], colour: str) -> list[Lines]:
    """Sleepers and rails, for those marks that are whole pieces."""
    pieces = [(centre(cell), mark) for cell, mark in marks.items() if mark in GLYPHS]
    return [
        Lines([sleeper for piece in pieces for sleeper in _sleepers(*piece)], WOOD, 0.085),
        Lines([_rail(*piece, across) for piece in pieces for across in _RAILS], colour, 0.05),
    ]


def line(pieces: Mapping[Cell, Piece]) -> Lines:
    """For a picture so small that rails would clog."""
    return Lines([_rail(centre(cell), piece, 0) for cell, piece in pieces.items()], INK, 0.22)


def pencilled(marks: Mapping[Cell, str], colour: str) -> Lines:
    """Those marks that are no whole pieces."""
    others = ((cell, mark) for cell, mark in marks.items() if mark not in GLYPHS)
    return Lines([stroke for other in others for stroke in _strokes(*other)], colour, 0.06)


def _strokes(cell: Cell, mark: str) -> list[list[Point]]:
    x, y = middle = centre(cell)
    if mark == "empty":
        return [[(x - 0.15, y - way), (x + 0.15, y + way)] for way in (0.15, -0.15)]
    if mark == "track":
        return [ring(middle, 0.12)]
    return [[middle, (x + STEP[side][1] / 2, y + STEP[side][0] / 2)] for side in mark]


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
