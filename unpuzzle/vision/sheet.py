"""A grid and its margins seen from straight above, as ink on even paper."""

from dataclasses import dataclass

import cv2
import numpy as np

from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import Pixels, grey, lightness

#: Pixels to a cell, and cells of margin on each side.
CELL, MARGIN = 64, 2

Region = tuple[slice, slice]


@dataclass(frozen=True)
class Sheet:
    width: int
    height: int
    colours: Pixels
    #: How much lighter each pixel is than the paper nearby, which is what there is most of.
    relief: Pixels

    @classmethod
    def of(cls, picture: Pixels, mesh: Mesh) -> "Sheet":
        colours = cv2.GaussianBlur(mesh.flatten(picture, CELL, MARGIN), (0, 0), 1)
        paper = cv2.medianBlur(tones := grey(colours), CELL + CELL // 2 + 1)
        return cls(mesh.width, mesh.height, colours, lightness(tones) - lightness(paper))

    def region(self, left: float, top: float, right: float, bottom: float) -> Region:
        """The pixels of a box in grid coordinates."""
        x0, y0, x1, y1 = (round((edge + MARGIN) * CELL) for edge in (left, top, right, bottom))
        return slice(y0, y1), slice(x0, x1)

    def inks(self, region: Region, broadest: float, judged: Pixels | None = None) -> list[Pixels]:
        """Dark strokes and light ones, from 0 towards 1. What prevails in `judged` is first.

        Anything broader than `broadest` cells is a shadow or a tint, not a stroke.
        """
        colours, relief = self.colours[region], self.relief[region]
        brush = np.ones((round(broadest * CELL) | 1,) * 2, np.uint8)
        dark, light = (_strokes(colours, way, brush) for way in (cv2.MORPH_CLOSE, cv2.MORPH_OPEN))
        # The gaps between dark strokes are light strokes too, but no lighter than the paper.
        excess = np.clip(-relief, 0, dark) ** 3 - np.clip(relief, 0, light) ** 3
        ranked = (dark, light) if np.average(excess, weights=judged) >= 0 else (light, dark)
        return [
            1 - np.exp(-np.maximum(contrast - np.quantile(contrast, 0.3), 0)) for contrast in ranked
        ]

    def ink_by_cell(self, broadest: float) -> Pixels:
        """The lines may be light where the marks are dark, so they have no say in which is ink."""
        inner = np.pad(np.ones((CELL * 3 // 4,) * 2), CELL // 8)
        grid = self.region(0, 0, self.width, self.height)
        return by_cell(self.inks(grid, broadest, np.tile(inner, (self.height, self.width)))[0])


def by_cell(grid: Pixels, side: int = CELL) -> Pixels:
    """[row, column, y, x]"""
    shape = len(grid) // side, side, -1, side, *grid.shape[2:]
    return grid.reshape(shape).swapaxes(1, 2)


def _strokes(colours: Pixels, way: int, brush: Pixels) -> Pixels:
    paper = cv2.morphologyEx(colours, way, brush, borderType=cv2.BORDER_REPLICATE)
    return grey(abs(lightness(paper) - lightness(colours)))
