"""Reads the given pieces. In any style, a piece is ink at two sides of a cell and between them."""

from typing import NamedTuple

import numpy as np

from unpuzzle.models.traintracks.puzzle import GLYPHS, SIDES, STEP, Cell, Piece
from unpuzzle.vision.pixels import Pixels
from unpuzzle.vision.sheet import CELL, Sheet

#: Less ink than this, on average over a part of a cell, is never a piece.
_FAINTEST = 0.04
#: The widest track, in cells.
_BROADEST = 0.8
#: A piece has more than this share of the ink of the clearest ones.
_PRESENT = 0.4
#: Turns a share of ink into the log of the odds.
_SHARPNESS = 28


class Sighting(NamedTuple):
    #: The log-likelihood of each piece and of none, up to a constant.
    odds: dict[Piece | None, float]
    #: Whether the cell holds as much ink as a piece, whatever its shape.
    is_marked: bool


def read_pieces(sheet: Sheet) -> dict[Cell, Sighting]:
    width, height = sheet.width, sheet.height
    # The lines may be light where the pieces are dark, so they have no say.
    off_the_lines = np.tile(np.pad(np.ones((CELL * 3 // 4,) * 2), CELL // 8), (height, width))
    ink, _ = sheet.inks(sheet.region(0, 0, width, height), _BROADEST, judged=off_the_lines)
    cells = ink.reshape(height, CELL, width, CELL).swapaxes(1, 2)
    at_side = {side: _at_side(cells, side) for side in SIDES}
    all_round = np.min(list(at_side.values()), axis=0)  # As of a cross, or a blot.
    scores = {
        piece: np.min([_between(cells, piece), *(at_side[s] - all_round for s in piece)], axis=0)
        for piece in GLYPHS
    }
    best = np.sort(np.max(list(scores.values()), axis=0), axis=None)
    clearest = max(best[-2:].mean(), _FAINTEST / _PRESENT)
    is_marked = _mean(cells, 0, 0, 0.4, 0.4) > 0.6 * clearest
    return {
        (row, col): Sighting(
            {None: 0.0}
            | {p: _SHARPNESS * float(s[row, col] / clearest - _PRESENT) for p, s in scores.items()},
            bool(is_marked[row, col]),
        )
        for row, col in np.ndindex(height, width)
    }


def _at_side(cells: Pixels, side: str) -> Pixels:
    """Close to the side, where rails reach and the sleepers of a piece that passes by do not."""
    down, right = STEP[side]
    reach = (0.045, 0.35) if right else (0.35, 0.045)
    return _mean(cells, 0.36 * right, 0.36 * down, *reach)


def _between(cells: Pixels, piece: Piece) -> Pixels:
    """A turn may be square or round, so its part is moved only a little towards its corner."""
    down, right = np.add(STEP[piece[0]], STEP[piece[1]])
    return _mean(cells, 0.04 * right, 0.04 * down, 0.33, 0.33)


def _mean(cells: Pixels, x: float, y: float, reach_x: float, reach_y: float) -> Pixels:
    """Over a box about a point, which is given from the cell's centre."""
    rows, cols = (
        slice(round((0.5 + middle - reach) * CELL), round((0.5 + middle + reach) * CELL))
        for middle, reach in ((y, reach_y), (x, reach_x))
    )
    return cells[:, :, rows, cols].mean(axis=(2, 3))  # type: ignore[no-any-return]
