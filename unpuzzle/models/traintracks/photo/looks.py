"""Tells print from a player's pen, pencil or taps, by the colour of the ink and of the cell."""

from collections.abc import Sequence

import numpy as np

from unpuzzle.boards.lattice import Cell
from unpuzzle.vision.pixels import Pixels, lightness
from unpuzzle.vision.sheet import CELL, Sheet, by_cell

#: How far one printed piece's ink may be from another's, as a share of it.
_DEPTH, _HUE, _AMOUNT = 0.5, 0.17, 0.55
#: An app may tint the given cells. That is at least this far from any blank cell nearby.
_TINT = 0.06


def unlike_print(sheet: Sheet, ink: Pixels, printed: Sequence[Cell], is_blank: Pixels) -> Pixels:
    """For each cell, how much it differs from the nearest of these. From 1 on, it is not print."""
    inner = slice(CELL // 8, -CELL // 8)
    grid = lightness(sheet.colours[sheet.region(0, 0, sheet.width, sheet.height)])
    colours, ink = by_cell(grid)[:, :, inner, inner], ink[:, :, inner, inner, None]
    is_bare = ink <= np.quantile(ink, 0.15, axis=(2, 3), keepdims=True)
    paper, stroke = (
        np.average(colours, (2, 3), np.broadcast_to(weights, colours.shape))
        for weights in (is_bare, ink**2 + 1e-9)
    )
    absorbed = paper - stroke
    depth = np.linalg.norm(absorbed, axis=-1, keepdims=True) + 1e-6
    amount = ink.mean(axis=(2, 3, 4)) + 1e-6
    oddities = [
        np.max(
            [
                abs(np.log(depth / depth[cell]))[..., 0] / _DEPTH,
                np.linalg.norm(absorbed / depth - absorbed[cell] / depth[cell], axis=-1) / _HUE,
                np.log(amount[cell] / amount) / _AMOUNT,
            ],
            axis=0,
        )
        for cell in printed
    ]
    oddity, tints = np.min(oddities, axis=0), _tints(paper, is_blank)
    # Where the ink tells them apart, a tint may mean any track, given or not.
    if (least := min(tints[cell] for cell in printed)) > _TINT and np.sum(
        oddity[~is_blank] > 2
    ) < 4:
        # Half a tint may be a shadow, which leaves the piece in doubt.
        grades = [tints < least / 3, tints < 0.6 * least]
        oddity = np.maximum(oddity, np.select(grades, [1.6, 0.9]))
    # A player lays track in runs, so a piece that stands alone is likelier to be print.
    return np.asarray(oddity * np.where(_beside((oddity >= 1) & ~is_blank), 1, 0.55))


def _beside(cells: Pixels) -> Pixels:
    padded = np.pad(cells, 1)
    return np.asarray(padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:])


def _tints(paper: Pixels, is_blank: Pixels) -> Pixels:
    tints = np.zeros(is_blank.shape)
    for row, col in np.ndindex(tints.shape):
        nearby = np.s_[max(row - 2, 0) : row + 3, max(col - 2, 0) : col + 3]
        if len(blanks := paper[nearby][is_blank[nearby]]):
            tints[row, col] = abs(blanks - paper[row, col]).max(axis=1).min()
    return tints
