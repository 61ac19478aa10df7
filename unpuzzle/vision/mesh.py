"""Where a grid lies in a picture: a perspective, and whatever a fold adds to it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from unpuzzle.drawing.scene import Point
from unpuzzle.vision.pixels import Pixels, Points, scaled


def lattice(xs: Points, ys: Points) -> Points:
    return np.stack(np.meshgrid(xs, ys), axis=-1).astype(np.float32)


def through(perspective: Points, points: Points) -> Points:
    flat = np.asarray(points, np.float32).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, perspective).reshape(np.shape(points))


@dataclass(frozen=True)
class Mesh:
    """Grid coordinates are (x, y) in cells from the top left corner."""

    #: [row, column]: where two lines cross, in the picture.
    nodes: Points

    @classmethod
    def in_shares(cls, shares: Sequence[Sequence[Point]], picture: Pixels) -> "Mesh":
        return cls((np.multiply(shares, picture.shape[1::-1]) - 0.5).astype(np.float32))

    def shares_of(self, picture: Pixels) -> list[list[Point]]:
        """The nodes as shares of the picture's width and height, which hold at any scale."""
        return ((self.nodes + 0.5) / picture.shape[1::-1]).round(5).tolist()  # type: ignore[no-any-return]

    @property
    def width(self) -> int:
        return int(self.nodes.shape[1]) - 1

    @property
    def height(self) -> int:
        return int(self.nodes.shape[0]) - 1

    @property
    def crossings(self) -> Points:
        return lattice(np.arange(self.width + 1), np.arange(self.height + 1))

    @property
    def outline(self) -> Points:
        return self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]]

    @property
    def pitch(self) -> float:
        """The side of a typical cell, in pixels."""
        return float(np.sqrt(cv2.contourArea(self.outline) / (self.width * self.height)))

    @cached_property
    def _perspective(self) -> Points:
        return cv2.findHomography(self.crossings.reshape(-1, 2), self.nodes.reshape(-1, 2))[0]

    def locate(self, points: Points) -> Points:
        """From rows of grid coordinates to the picture. It reaches beyond the grid too."""
        points = np.asarray(points, np.float32)
        bends = self.nodes - through(self._perspective, self.crossings)
        x, y = np.moveaxis(points, -1, 0).copy()
        bent = cv2.remap(bends, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        return through(self._perspective, points) + bent

    def depth_of(self, point: Points) -> float:
        """How many pixels inside the outline a point of the picture lies; negative outside."""
        return cv2.pointPolygonTest(self.outline, point.tolist(), True)

    def padded(self, top: int = 0, bottom: int = 0, left: int = 0, right: int = 0) -> "Mesh":
        """With more cells on some sides, or fewer."""
        xs, ys = np.arange(-left, self.width + right + 1), np.arange(-top, self.height + bottom + 1)
        return Mesh(self.locate(lattice(xs, ys)))

    def scaled(self, factor: float) -> "Mesh":
        return Mesh((self.nodes + 0.5) * np.float32(factor) - 0.5)

    def turned(self, quarters: int) -> "Mesh":
        return Mesh(np.rot90(self.nodes, quarters).copy())

    def flatten(self, picture: Pixels, cell: int, margin: int) -> Pixels:
        """Seen from straight above, `cell` pixels to a cell, with `margin` cells around."""
        if (factor := cell / self.pitch) < 0.75:  # Sampling would skip thin lines.
            return self.scaled(factor).flatten(scaled(picture, factor), cell, margin)
        xs, ys = (
            (np.arange((side + 2 * margin) * cell) + 0.5) / cell - margin
            for side in (self.width, self.height)
        )
        where = self.locate(lattice(xs, ys))
        return cv2.remap(picture, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
