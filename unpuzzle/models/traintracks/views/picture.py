"""A puzzle or its solution as rails and sleepers."""

import math

from unpuzzle.drawing.scene import (
    ACCENT,
    INK,
    RULE,
    TINT,
    WOOD,
    Box,
    Disc,
    Label,
    Lines,
    Point,
    Printed,
    Scene,
)
from unpuzzle.models.traintracks.puzzle import GLYPHS, STEP, Cell, Piece, Puzzle, Track, beyond

_MARGIN = 1.0
_RAILS = (-0.14, 0.14)
_SLEEPER_REACH = 0.23
_SLEEPERS = (1 / 6, 1 / 2, 5 / 6)
_CURVE_SEGMENTS = 8
_RULES = (
    "Lay one track from A to B. A cell holds a straight piece, a quarter turn or nothing. Each "
    "number tells how many cells of its row or column hold a piece. The track never crosses itself "
    "or branches, there is no separate loop, and the pieces that are printed stay as they are."
)


def corner(puzzle: Puzzle) -> Point:
    """Where the grid begins in its scene."""
    return _MARGIN, _MARGIN + _room_for_an_end(puzzle, "N")


def _room_for_an_end(puzzle: Puzzle, side: str) -> float:
    """The counts stand above and on the right, one place further out if an end is there too."""
    return 0.7 * any(end.side == side for end in puzzle.ends)


def scene(puzzle: Puzzle, track: Track | None) -> Scene:
    left, top = corner(puzzle)
    counts_x = left + puzzle.width + 0.5 + _room_for_an_end(puzzle, "E")
    picture = Scene(puzzle.name, counts_x + 0.5, top + puzzle.height + _MARGIN)

    def centre(cell: Cell) -> Point:
        return left + cell[1] + 0.5, top + cell[0] + 0.5

    shapes = picture.shapes
    for row, col in sorted(puzzle.given.keys() | puzzle.track):
        shapes.append(Box((left + col, top + row), 1, 1, TINT))
    shapes += _grid_lines(left, top, puzzle.width, puzzle.height)
    pieces = [(centre(cell), p) for cell, p in (track.pieces if track else puzzle.given).items()]
    pieces = [entry for entry in pieces if entry[1] in GLYPHS]  # A rule may have been dropped.
    shapes += railway(pieces, INK)
    shapes += [Label(centre(cell), "×", 0.4, WOOD) for cell in sorted(puzzle.empty)]
    unshaped = sorted(puzzle.track - puzzle.given.keys()) if track is None else []
    shapes += [Disc(centre(cell), 0.12, WOOD) for cell in unshaped]

    counts = [((centre((0, c))[0], 0.55), count) for c, count in enumerate(puzzle.cols)]
    counts += [((counts_x, centre((r, 0))[1]), count) for r, count in enumerate(puzzle.rows)]
    shapes += [Label(point, str(count), 0.44) for point, count in counts if count is not None]
    for letter, end in zip("AB", puzzle.ends, strict=True):
        shapes.append(Label(centre(beyond(*end)), letter, 0.52, ACCENT))
    return picture


def of_track(track: Track) -> Scene:
    shapes = _grid_lines(0.1, 0.1, track.width, track.height)
    pieces = [
        ((c + 0.6, r + 0.6), piece) for (r, c), piece in track.pieces.items() if piece in GLYPHS
    ]
    return Scene("A track", track.width + 0.2, track.height + 0.2, [*shapes, *railway(pieces, INK)])


def in_print(puzzle: Puzzle, track: Track) -> Printed:
    """Rails would clog at the size of an answer, so there the track is one line."""
    answer, (left, top) = scene(puzzle, Track(track.width, track.height, {})), corner(puzzle)
    centres = (((left + c + 0.5, top + r + 0.5), piece) for (r, c), piece in track.pieces.items())
    answer.shapes.append(Lines([_rail(*piece, 0) for piece in centres], INK, 0.22))
    return Printed(_RULES, scene(puzzle, None), answer)


def railway(pieces: list[tuple[Point, Piece]], colour: str) -> list[Lines]:
    """Sleepers and rails, for pieces by their centres."""
    return [
        Lines([sleeper for piece in pieces for sleeper in _sleepers(*piece)], WOOD, 0.085),
        Lines([_rail(*piece, across) for piece in pieces for across in _RAILS], colour, 0.05),
    ]


def _grid_lines(left: float, top: float, width: int, height: int) -> list[Lines]:
    right, bottom = left + width, top + height
    inner = [[(left + c, top), (left + c, bottom)] for c in range(1, width)]
    inner += [[(left, top + r), (right, top + r)] for r in range(1, height)]
    border = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    return [Lines(inner, RULE, 0.025), Lines([border], INK, 0.04)]


def _point(centre: Point, piece: Piece, along: float, across: float) -> Point:
    """A point `along` a piece from 0 to 1, and `across` from its middle line."""
    x, y = centre
    if piece == "EW":
        return x + along - 0.5, y + across
    if piece == "NS":
        return x + across, y + along - 0.5
    # A turn is a quarter circle about the corner between its two sides.
    down, right = STEP[piece[0]][0], STEP[piece[1]][1]
    radius, angle = 0.5 + across, along * math.pi / 2
    return x + right * (0.5 - radius * math.cos(angle)), y + down * (0.5 - radius * math.sin(angle))


def _rail(centre: Point, piece: Piece, across: float) -> list[Point]:
    segments = 1 if piece in ("EW", "NS") else _CURVE_SEGMENTS
    return [_point(centre, piece, step / segments, across) for step in range(segments + 1)]


def _sleepers(centre: Point, piece: Piece) -> list[list[Point]]:
    ends = -_SLEEPER_REACH, _SLEEPER_REACH
    return [[_point(centre, piece, along, across) for across in ends] for along in _SLEEPERS]
