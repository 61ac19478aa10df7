"""How much a mark looks like each letter or digit at each quarter turn, by its edges.

The recogniser knows more typefaces, but it can be sure of a wrong letter that lies on its side.
"""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageFont

from unpuzzle.vision.pixels import Pixels

#: matplotlib's, each with how many pixels its strokes are thickened by.
_TYPEFACES = [
    *(("DejaVuSans", 0), ("DejaVuSans-Bold", 0), ("DejaVuSansMono-Bold", 0)),
    *(("DejaVuSerif-Bold", 0), ("STIXGeneralBol", 0), ("cmss10", 0), ("cmss10", 2)),
]
_FRAME, _ZONES, _DIRECTIONS = 32, 6, 8
_FEATURES = _DIRECTIONS * _ZONES**2


def likenesses(marks: Sequence[Pixels], texts: tuple[str, ...]) -> Pixels:
    """[mark, turn, text], up to 1. A turn is what `np.rot90` needs to set the mark upright."""
    upright = _features(marks).reshape(len(marks), _DIRECTIONS, _ZONES, _ZONES)
    turns = [np.roll(np.rot90(upright, n, (2, 3)), -n * _DIRECTIONS // 4, 1) for n in range(4)]
    scores = np.stack(turns, axis=1).reshape(len(marks), 4, _FEATURES) @ _models(texts).T
    return np.asarray(scores.reshape(len(marks), 4, len(texts), len(_TYPEFACES)).max(axis=3))


@cache
def _models(texts: tuple[str, ...]) -> Pixels:
    package = find_spec("matplotlib")  # Importing it would take longer than all of this.
    assert package
    folder = Path(str(package.origin)).with_name("mpl-data") / "fonts" / "ttf"
    fonts = [(ImageFont.truetype(folder / f"{name}.ttf", 48), bold) for name, bold in _TYPEFACES]
    masks = (
        font.getmask(text, "L", stroke_width=bold)
        for text in texts
        for font, bold in (fonts if text.isascii() else fonts[:-2] + fonts[:2])  # cm lacks accents.
    )
    return _features([np.frombuffer(bytes(m), np.uint8).reshape(m.size[::-1]) for m in masks])


def _features(marks: Sequence[Pixels]) -> Pixels:
    """For each zone of a mark and each direction, how much edge there is."""
    frames = np.array([_framed(mark) for mark in marks]).reshape(-1, _FRAME, _FRAME)
    down, across = (np.asarray(np.gradient(frames, axis=axis)) for axis in (1, 2))
    length = np.hypot(down, across)
    angles = np.arange(_DIRECTIONS) * 2 * np.pi / _DIRECTIONS
    along = np.stack([down * float(np.sin(a)) + across * float(np.cos(a)) for a in angles], axis=1)
    edges = np.maximum(along - 0.707 * length[:, None], 0)
    gaps = np.linspace(3, _FRAME - 4, _ZONES)[:, None] - np.arange(_FRAME)
    pooling = np.exp(-((gaps / 3.6) ** 2)).astype(np.float32)
    features = np.sqrt(pooling @ edges @ pooling.T).reshape(len(frames), _FEATURES)
    features -= features.mean(axis=1, keepdims=True)
    return np.asarray(features / (np.linalg.norm(features, axis=1, keepdims=True) + 1e-9))


def _framed(mark: Pixels) -> Pixels:
    """Typefaces differ in width, so a narrow mark is widened part of the way."""
    mark = np.ascontiguousarray(mark, np.float32)
    x, y, width, height = cv2.boundingRect((mark > mark.max() / 2).astype(np.uint8))
    size = [max(1, round((_FRAME - 4) * (n / max(width, height)) ** 0.7)) for n in (width, height)]
    left, top = ((_FRAME - side) // 2 for side in size)
    frame = np.zeros((_FRAME, _FRAME), np.float32)
    frame[top : top + size[1], left : left + size[0]] = cv2.resize(
        mark[y : y + height, x : x + width], size, interpolation=cv2.INTER_AREA
    )
    return cv2.GaussianBlur(frame, (0, 0), 0.8)
