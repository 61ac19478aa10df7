"""What a tile shows. On a screen all stand upright; a die may lie at any quarter turn."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from unpuzzle.vision import ocr
from unpuzzle.vision.glyphs import CAPITALS, LETTERS, PLAIN, SMALL
from unpuzzle.vision.pixels import Pixels
from unpuzzle.vision.shapes import likenesses

#: What a turn makes of a letter.
TWINS = {"n": "z", "z": "n", "m": "w", "w": "m"}
#: Turns a difference in likeness into the log of the odds.
_SHARPNESS = 30
#: Dice have few of these.
_RARE = dict.fromkeys("QZ", 0.4)
#: How much better the letters must look when each may turn, for them to be on dice.
_GAIN_BY_TURNING = 0.04


class Face(NamedTuple):
    text: str
    chance: float
    likeness: float
    #: The next likeliest text, and how likely it is beside the first.
    rival: str
    rivalry: float


class Manner(NamedTuple):
    """How a board is lettered. All capitals or all small letters, which tells I from l."""

    texts: Sequence[str]
    turns: Sequence[int]

    @classmethod
    def of(cls, glyphs: Sequence[Pixels]) -> "Manner":
        scores = likenesses(glyphs, LETTERS)

        def fit(manner: Manner) -> float:
            mean = manner.among(scores).max(axis=(1, 2)).mean()
            cost = _GAIN_BY_TURNING if manner.is_of_dice else 0.01 * bool(manner.turns[0])
            return float(mean - cost)

        sideways = (cls(CAPITALS, [turn]) for turn in range(4))
        return max([*sideways, cls(SMALL, [0]), cls(PLAIN, range(4))], key=fit)

    @property
    def is_of_dice(self) -> bool:
        return len(self.turns) > 1

    def among(self, scores: Pixels) -> Pixels:
        return scores[:, self.turns][..., [LETTERS.index(text) for text in self.texts]]

    def read(self, glyphs: Sequence[Pixels]) -> list[Face]:
        """The recogniser sees each glyph at the two turns that look most like a letter."""
        scores = self.among(likenesses(glyphs, LETTERS))
        best = np.argsort(-scores.max(axis=2), axis=1)[:, :2]
        turned = [
            np.rot90(g, self.turns[n]) for g, own in zip(glyphs, best, strict=True) for n in own
        ]
        chances = ocr.likelihoods(turned, self.texts).reshape(*best.shape, -1)
        scores = np.take_along_axis(scores, best[..., None], axis=1)
        priors = [_RARE.get(text, 1) if self.is_of_dice else 1 for text in self.texts]
        merits = ((chances + 0.02) * np.exp(_SHARPNESS * (scores - 1)) * priors).max(axis=1)
        # A clear shape makes up for the recogniser's doubt, and a poor one undoes its certainty.
        sureness = np.maximum(chances, np.interp(scores, (0.8, 0.93), (0, 1)))
        sureness *= np.interp(scores, (0.55, 0.8), (0, 1))
        return list(map(self._face, sureness.max(axis=1), scores.max(axis=1), merits))

    def _face(self, chances: Pixels, scores: Pixels, merits: Pixels) -> Face:
        tiles = [text.replace("İ", "i").lower() for text in self.texts]
        best, *others = np.argsort(-merits)
        rival = next(other for other in others if tiles[other] != tiles[best])
        return Face(
            tiles[best], chances[best], scores[best], tiles[rival], merits[rival] / merits[best]
        )


def agreed(attempts: Sequence[Face]) -> Face:
    """The surest reading of one tile, with any other that is nearly as sure as its rival."""
    best = max(attempts, key=lambda face: face.likeness + face.chance / 10)
    for other in attempts:
        rivalry = other.chance * np.exp(_SHARPNESS / 2 * (other.likeness - best.likeness))
        if other.text != best.text and rivalry > best.rivalry:
            best = best._replace(rival=other.text, rivalry=rivalry)
    return best
