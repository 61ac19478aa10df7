"""Reads the given pieces. In any style, a piece is ink at two sides of a cell and between them."""

import numpy as np

from unpuzzle.models.traintracks.puzzle import GLYPHS, SIDES, STEP, Cell, Piece
from unpuzzle.vision.pixels import Pixels
from unpuzzle.vision.sheet import CELL, Sheet

#: Less ink than this, on average over a part of a cell, is never a piece.
_FAINTEST = 0.05
#: A piece has more than this share of the ink of the clearest ones.
_PRESENT = 0.4
#: Turns a share of ink into the log of the odds.
_SHARPNESS = 28


def read_pieces(sheet: Sheet) -> dict[Cell, dict[Piece | None, float]]:
    """For each cell, the log-likelihood of each piece and of none, up to a constant."""
    width, height = sheet.width, sheet.height
    # The lines may be light where the pieces are dark, so they have no say.
    off_the_lines = np.tile(np.pad(np.ones((CELL * 3 // 4,) * 2), CELL // 8), (height, width))
    ink = sheet.ink(sheet.region(0, 0, width, height), judged=off_the_lines)
    cells = ink.reshape(height, CELL, width, CELL).swapaxes(1, 2)
    at_side = {side: _at_side(cells, side) for side in SIDES}
    scores = {
        piece: np.min([_between(cells, piece), *map(at_side.__getitem__, piece)], axis=0)
        for piece in GLYPHS
    }
    best = np.sort(np.max(list(scores.values()), axis=0), axis=None)
    clearest = max(best[-2:].mean(), _FAINTEST / _PRESENT)
    return {
        (row, col): {None: 0.0}
        | {
            piece: _SHARPNESS * float(score[row, col] / clearest - _PRESENT)
            for piece, score in scores.items()
        }
        for row, col in np.ndindex(height, width)
    }


def _at_side(cells: Pixels, side: str) -> Pixels:
    down, right = STEP[side]
    reach = (0.07, 0.26) if right else (0.26, 0.07)
    return _mean(cells, 0.32 * right, 0.32 * down, *reach)


def _between(cells: Pixels, piece: Piece) -> Pixels:
    """A turn may be square or round, so its part is moved only a little towards its corner."""
    down, right = np.add(STEP[piece[0]], STEP[piece[1]])
    return _mean(cells, 0.09 * right, 0.09 * down, 0.22, 0.22)


def _mean(cells: Pixels, x: float, y: float, reach_x: float, reach_y: float) -> Pixels:
    """Over a box about a point, which is given from the cell's centre."""
    rows, cols = (
        slice(round((0.5 + middle - reach) * CELL), round((0.5 + middle + reach) * CELL))
        for middle, reach in ((y, reach_y), (x, reach_x))
    )
    return cells[:, :, rows, cols].mean(axis=(2, 3))  # type: ignore[no-any-return]
