"""Draws onto a picture, along the grid that it shows."""

from collections.abc import Iterable, Sequence

import cv2
import numpy as np
from PIL import ImageColor

from unpuzzle.drawing.scene import Lines, Point
from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import decode, encode

_FRACTION_BITS = 4


def drawn_on(
    content: bytes, crossings: Sequence[Sequence[Point]], shapes: Iterable[Lines]
) -> bytes:
    """A PNG. The lines are in grid coordinates."""
    picture = decode(content)
    mesh = Mesh.in_shares(crossings, picture)
    for lines in shapes:
        paths = [mesh.locate(np.array([path]))[0] * 2**_FRACTION_BITS for path in lines.paths]
        cv2.polylines(
            picture,
            [path.round().astype(np.int32) for path in paths],
            False,
            ImageColor.getrgb(lines.colour),
            max(1, round(lines.width * mesh.pitch)),
            cv2.LINE_AA,
            _FRACTION_BITS,
        )
    return encode(picture, ".png")
