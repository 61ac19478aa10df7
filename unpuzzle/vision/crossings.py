"""Where two lines cross. A grid shows these whatever its cells hold."""

import cv2
import numpy as np

from unpuzzle.vision.pixels import Pixels, Points

#: In pixels: where each arm must show an edge, and where the four corners between them must not.
_ARM, _CORNER = (4, 7, 10), 9
_TURNS = 8
_FAINTEST = 0.008
_MOST = 1200


def crossings(edges: Pixels) -> Points:
    """The clearest first."""
    smooth, rim = cv2.GaussianBlur(edges, (0, 0), 1), max(_ARM)
    padded = np.pad(smooth, rim, mode="edge")

    def shifted(distance: float, angle: float) -> Pixels:
        x, y = rim + round(distance * np.cos(angle)), rim + round(distance * np.sin(angle))
        return padded[y : y + edges.shape[0], x : x + edges.shape[1]]

    clarity = np.zeros_like(edges)
    for turn in np.linspace(0, np.pi / 2, _TURNS, endpoint=False):
        arms, corners = np.full_like(edges, np.inf), np.zeros_like(edges)
        for angle in turn + np.arange(4) * np.pi / 2:
            for distance in _ARM:
                np.minimum(arms, shifted(distance, angle), out=arms)
            np.maximum(corners, shifted(_CORNER, angle + np.pi / 4), out=corners)
        np.maximum(clarity, arms - 1.2 * corners, out=clarity)
    clarity = cv2.GaussianBlur(clarity, (0, 0), 1.5)
    is_peak = clarity == cv2.dilate(clarity, np.ones((2 * rim + 1,) * 2, np.uint8))
    rows, cols = np.nonzero(is_peak & (clarity > _FAINTEST))
    order = np.argsort(-clarity[rows, cols])[:_MOST]
    return np.column_stack([cols, rows])[order].astype(np.float32)
