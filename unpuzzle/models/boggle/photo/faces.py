"""What a tile shows. On a screen all stand upright; a die may lie at any quarter turn."""

from collections.abc import Callable, Sequence
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import numpy as np

from unpuzzle.vision import ocr
from unpuzzle.vision.pixels import Pixels

_PAIRS = "Qu", "QU", "Th", "In", "Er", "He", "An"
_ON_DICE = *ascii_uppercase, *_PAIRS
_CAPITALS = *_ON_DICE, *"ÄÖÜÅÆØÇÑÉÈÊÁÀÍÓÚŞĞİ"
_SMALL = *ascii_lowercase, "qu", *"äöüåæøçñéèêáàíóúşğß"

#: A capital's usual width for its height. It tells a letter from another that lies on its side.
_WIDTHS = dict.fromkeys("BDHKNPRSTUZ", 0.8) | dict.fromkeys("ACGOQVXY", 0.92)
_WIDTHS |= dict.fromkeys("EFL", 0.7) | {"I": 0.3, "J": 0.55, "M": 1.05, "W": 1.35}
#: What a turn makes of a letter.
TWINS = {"n": "z", "z": "n", "m": "w", "w": "m"}


class Face(NamedTuple):
    text: str
    chance: float
    #: The next likeliest text, and how likely it is beside the first.
    rival: str
    rivalry: float


Reader = Callable[[Sequence[Pixels]], list[Face]]


def manner(sample: Sequence[Pixels]) -> tuple[int, Reader]:
    """The quarter turns that would set the whole board upright, and how to read it then."""
    if np.mean([face.chance for face in in_small_letters(sample)]) > 0.9:
        return 0, in_small_letters
    merits = _turned(sample)[1].max(axis=2)
    agreeing = (merits > 0.2 * merits.max(axis=1, keepdims=True)).mean(axis=0)
    if agreeing.max() < 0.85:
        return 0, at_any_turn
    return (0 if agreeing[0] >= 0.85 else int(agreeing.argmax())), in_capitals


def in_capitals(glyphs: Sequence[Pixels]) -> list[Face]:
    return [_face(_CAPITALS, row, row) for row in ocr.likelihoods(glyphs, _CAPITALS)]


def in_small_letters(glyphs: Sequence[Pixels]) -> list[Face]:
    return [_face(_SMALL, row, row) for row in ocr.likelihoods(glyphs, _SMALL)]


def at_any_turn(glyphs: Sequence[Pixels]) -> list[Face]:
    chances, merits = (each.max(axis=1) for each in _turned(glyphs))
    return [_face(_ON_DICE, *pair) for pair in zip(chances, merits, strict=True)]


def agreed(attempts: Sequence[Face]) -> Face:
    """The surest reading of one tile, with any other that is nearly as sure as its rival."""
    best = max(attempts, key=lambda face: face.chance)
    for other in attempts:
        if (
            other.text != best.text
            and (rivalry := other.chance / (best.chance + 1e-9)) > best.rivalry
        ):
            best = best._replace(rival=other.text, rivalry=rivalry)
    return best


def _turned(glyphs: Sequence[Pixels]) -> tuple[Pixels, Pixels]:
    """[glyph, turn, text]: the recogniser's chances, and the same weighed by shape."""
    turned = [np.rot90(glyph, quarters) for glyph in glyphs for quarters in range(4)]
    chances = ocr.likelihoods(turned, _ON_DICE).reshape(len(glyphs), 4, -1)
    return chances, chances * np.reshape([_by_shape(glyph) for glyph in turned], chances.shape)


def _by_shape(glyph: Pixels) -> list[float]:
    height, width = glyph.shape
    top, bottom = (
        np.ptp(np.nonzero(p > 0.5)[1]) + 1 if p.max() > 0.5 else 1
        for p in np.array_split(glyph, 4)[::3]
    )
    #: An M is nearly as wide above as below, and a W is not. Dice have few Zs.
    odds = {"M": min(top / bottom / 0.9, 1) ** 6, "W": min(top / bottom / 1.25, 1) ** 6, "Z": 0.4}
    misfits = np.log(width / height / np.array([_WIDTHS.get(text, 1.5) for text in _ON_DICE]))
    return [
        float(np.exp(-((misfit / (1.2 if text in "IJ" else 0.45)) ** 2))) * odds.get(text, 1)
        for text, misfit in zip(_ON_DICE, misfits, strict=True)
    ]


def _face(texts: Sequence[str], chances: Pixels, merits: Pixels) -> Face:
    best, *others = np.argsort(-merits)
    rival = next(other for other in others if texts[other].lower() != texts[best].lower())
    rivalry = float(merits[rival] / (merits[best] + 1e-9))
    return Face(_tile(texts[best]), float(chances[best]), _tile(texts[rival]), rivalry)


def _tile(text: str) -> str:
    return text.replace("İ", "i").lower()
