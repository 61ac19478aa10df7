"""Bonus badges, such as Ruzzle's: two small characters towards the rim of a tile."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import cv2
import numpy as np

from unpuzzle.vision import ocr
from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import Pixels, grey, lightness
from unpuzzle.vision.sheet import by_cell

Cell = tuple[int, int]

#: What a badge may say, and its bonus.
_BONUSES = {
    label + scope: times + scope.lower()
    for label, times in zip("DT23", "2323", strict=True)
    for scope in "LW"
}
#: Pixels to a cell, to read a badge and to notice one.
_FINE, _COARSE = 128, 40
#: In cells: how high a badge's text is, and how far at least from the middle of its tile.
_LOWEST, _TALLEST, _ASIDE = 0.06, 0.22, 0.24
#: A badge this close to the line between two tiles might belong to either.
_ASTRIDE = 0.04
_SURE, _POSSIBLE = 0.7, 0.15
#: How much a badge's colour differs from the rest, as a logarithm.
_CONTRAST = 0.25
#: Fewer odd pixels than this are no badge.
_SPECK = 6


class Badge(NamedTuple):
    #: None if it cannot be read.
    bonus: str | None = None
    is_sure: bool = False


def read_badges(picture: Pixels, mesh: Mesh, tiles: Collection[Cell]) -> dict[Cell, Badge]:
    coarse = by_cell(lightness(mesh.flatten(picture, _COARSE, margin=0)), _COARSE)
    colours = coarse[tuple(np.transpose([*tiles]))]
    is_odd = _unlike_the_rest(colours)
    if is_odd.sum(axis=(1, 2)).max() < _SPECK:
        return {}
    badges, places = {}, []
    for place, bonus, chance in _bonuses(mesh.flatten(grey(picture), _FINE, margin=1)):
        # Most games put it at the top left.
        col, row = np.floor(place + _ASTRIDE).astype(int).tolist()
        if (row, col) in tiles:
            is_sure = chance > _SURE and abs(place - place.round()).min() > _ASTRIDE
            badges[row, col] = Badge(bonus, bool(is_sure))
            places.append(place)
    for tile, own, mask in zip(tiles, colours, is_odd, strict=True):
        # A badge that was read may lap over the next tile.
        if (patch := _patch(own, mask)) is not None and not any(
            np.hypot(*(patch + tile[::-1] - place)) < 0.3 for place in places
        ):
            badges.setdefault(tile, Badge())
    return badges


def _unlike_the_rest(tiles: Pixels) -> Pixels:
    """[tile, y, x]: what is beside the letter, and unlike both the other tiles and its own face."""
    inner = slice(_COARSE // 6, -_COARSE // 6)
    faces = np.median(tiles[:, inner, inner], axis=(1, 2), keepdims=True)
    oddities = map(_oddity, (tiles, tiles - faces))
    offsets = (np.arange(_COARSE) + 0.5) / _COARSE - 0.5
    is_aside = np.hypot(offsets, offsets[:, None]) > 1.5 * _ASIDE
    return np.asarray((np.minimum(*oddities) > _CONTRAST) & is_aside)


def _oddity(tiles: Pixels) -> Pixels:
    """How far each pixel is from all that the usual tile has nearby, as tiles lie a little off."""
    usual, play = np.median(tiles, axis=0), np.ones((5, 5), np.uint8)
    beyond = np.maximum(tiles - cv2.dilate(usual, play), cv2.erode(usual, play) - tiles)
    return np.asarray(beyond.max(axis=3))


def _patch(colours: Pixels, is_odd: Pixels) -> Pixels | None:
    """Where in a tile a blot of colour lies, as shares of its width and height."""
    window = (_COARSE // 5,) * 2
    cover = cv2.blur(is_odd.astype(np.float32), window, borderType=cv2.BORDER_CONSTANT)
    if cover.max() < 0.6 or _runs_to_the_middle(colours, is_odd & (cover > 0.5)):
        return None
    return np.divide(cv2.minMaxLoc(cover)[3], _COARSE)


def _runs_to_the_middle(colours: Pixels, patch: Pixels) -> bool:
    """As does the line that a game draws along a word."""
    is_alike = abs(colours - np.median(colours[patch], axis=0)).max(axis=2) < _CONTRAST
    labels = cv2.connectedComponents(is_alike.astype(np.uint8))[1]
    middle = slice(_COARSE * 3 // 8, -_COARSE * 3 // 8)
    return bool(np.isin(labels[middle, middle], labels[patch & is_alike]).any())


def _bonuses(flat: Pixels) -> Iterator[tuple[Pixels, str, float]]:
    """The places that read as a bonus, and how surely, the surest last."""
    tones = flat[_FINE // 2 : -_FINE // 2, _FINE // 2 : -_FINE // 2]  # A badge may jut out.
    labels = [*_labels(tones), *_labels(255 - tones)]
    chances = ocr.likelihoods([ink for _, ink in labels], [*_BONUSES])
    for (place, _), row in sorted(zip(labels, chances, strict=True), key=lambda e: e[1].max()):
        if row.max() > _POSSIBLE:
            yield place, [*_BONUSES.values()][row.argmax()], row.max()


def _labels(tones: Pixels) -> Iterator[tuple[Pixels, Pixels]]:
    """Light text in the shape of a badge's: its middle in grid coordinates, and its ink."""
    for x0, y0, x1, y1 in _words(tones):
        place = np.array([x0 + x1, y0 + y1]) / 2 / _FINE - 0.5
        if 0.85 < (x1 - x0) / (y1 - y0) < 3.2 and abs(place % 1 - 0.5).max() > _ASIDE:
            crop = tones[max(y0 - 1, 0) : y1 + 1, max(x0 - 1, 0) : x1 + 1]
            ground, stroke = np.quantile(crop, [0.2, 0.97])
            ink = np.clip((crop - ground) / max(stroke - ground, 1), 0, 1)
            yield place, np.pad(ink, ((2, 2), (1, 1)))


def _words(tones: Pixels) -> list[list[int]]:
    """The boxes of small marks, with those that stand side by side joined."""
    finder = cv2.MSER.create(delta=6, min_area=14, max_area=_FINE**2 // 20, max_variation=1)
    finder.setPass2Only(True)
    words: list[list[int]] = []
    for x, y, width, height in sorted(np.reshape(finder.detectRegions(tones)[1], (-1, 4)).tolist()):
        if not (_LOWEST < height / _FINE < _TALLEST and width < 3.2 * height):
            continue
        for word in (word for word in words if x - word[2] < 0.45 * height):
            if max(abs(y - word[1]), abs(y + height - word[3])) < 0.25 * height:
                word[2] = max(word[2], x + width)
                break
        else:
            words.append([x, y, x + width, y + height])
    return words
