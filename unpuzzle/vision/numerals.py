"""How likely a mark is to be each number, by the recogniser and by its shape together."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from unpuzzle.vision.ocr import likelihoods
from unpuzzle.vision.pixels import Pixels
from unpuzzle.vision.shapes import likenesses

NUMERALS = *map(str, range(100)), "?"
_DIGITS = NUMERALS[:10]
#: The recogniser is sometimes sure of a wrong digit, so it rules none out alone.
_LEAST_CHANCE = 1e-4
#: The logarithm of the odds that a likeness of 1 has over one of 0.
_SHAPE_WEIGHT = 35


class Ratings(NamedTuple):
    #: [mark, numeral]: the logarithm of how much less likely it is than the mark's likeliest.
    costs: Pixels
    #: [mark]: whether it looks like any of them.
    is_legible: Pixels


def rated(inks: Sequence[Pixels]) -> Ratings:
    sharp = list(map(_sharpened, inks))
    chances, shapes = likelihoods(inks, NUMERALS), likenesses(sharp, NUMERALS)[:, 0]
    scores = np.log(chances + _LEAST_CHANCE) + _SHAPE_WEIGHT * shapes
    best = np.arange(len(inks)), scores.argmax(axis=1)
    # The recogniser half believes in a scribble, so unless it is sure, the shape must fit well.
    is_legible = shapes[best] > np.interp(chances.max(axis=1), (0.5, 0.95), (0.82, 0.5))
    return Ratings(scores[best][:, None] - scores, is_legible)


def turns(inks: Sequence[Pixels]) -> list[int]:
    """The quarter turns that may set the marks upright, the likeliest first."""
    merits = likenesses(list(map(_sharpened, inks)), _DIGITS).max(axis=2).mean(axis=0)
    merits[0] += 0.015  # Most pictures are upright, and some digits are alike upside down.
    return [turn for turn in np.argsort(-merits).tolist() if merits[turn] > merits.max() - 0.02]


def _sharpened(ink: Pixels) -> Pixels:
    """Blur closes the gaps that tell a 3, a 5 and a 6 from an 8."""
    blurred = cv2.GaussianBlur(ink, (0, 0), 2, borderType=cv2.BORDER_REPLICATE)
    return np.asarray(np.clip((3 * ink - 2 * blurred - 0.3) / 0.7, 0, 1))
