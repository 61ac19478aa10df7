"""Draws a track onto the photo that its puzzle was read from."""

import cv2
import numpy as np
from PIL import ImageColor

from unpuzzle.core.photo import Photo
from unpuzzle.drawing.scene import ACCENT
from unpuzzle.models.traintracks.puzzle import Puzzle, Track
from unpuzzle.models.traintracks.views.picture import railway
from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import decode, encode

_FRACTION_BITS = 4


def overlay(photo: Photo, puzzle: Puzzle, track: Track | None) -> bytes:
    """A PNG. Without a track, it marks the pieces that were read."""
    picture = decode(photo.content)
    mesh = Mesh.in_shares(photo.crossings, picture)
    pieces = track.pieces if track else puzzle.given
    for lines in railway([((c + 0.5, r + 0.5), p) for (r, c), p in pieces.items()], ACCENT):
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
