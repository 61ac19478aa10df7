"""Letters that stand alone, as on tiles: where they are, and the ink of each."""

from collections.abc import Iterator
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

import cv2
import numpy as np

from unpuzzle.vision.lattices import lattices
from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import Pixels, Points, grey, scaled
from unpuzzle.vision.shapes import likenesses

#: What dice show.
PLAIN = *ascii_uppercase, "Qu", "QU", "Th", "In", "Er", "He", "An"
CAPITALS = *PLAIN, *"ÄÖÜÅÆØÇÑÉÈÊÁÀÍÓÚŞĞİ"
SMALL = *ascii_lowercase, "qu", *"äöüåæøçñéèêáàíóúşğß"
LETTERS = CAPITALS + SMALL

_SEARCH_SIDE, _LEAST_PIXELS = 800, 30
_MOST = 2500
_LIKE_A_LETTER = 0.72
#: Dice lie loosely in their tray.
_PLAY = 0.27
#: A letter's longer side, as a share of a cell.
_SMALLEST, _LARGEST = 0.13, 0.85


class Tiles(NamedTuple):
    mesh: Mesh
    #: Of a usual letter, in cells.
    size: float
    is_light: bool
    #: How many letters were seen, each counted by how clear it is.
    weight: float


def tile_grids(picture: Pixels) -> list[Tiles]:
    """Where marks of one size lie in rows and columns, the most prominent first."""
    factor = min(_SEARCH_SIDE / max(picture.shape), 2)
    tones, found = cv2.GaussianBlur(scaled(grey(picture), factor), (0, 0), 0.8), []
    if min(tones.shape) < _LEAST_PIXELS:
        return []
    tilt = _tilt(tones)
    for is_light in False, True:
        marks = _marks(tones if is_light else 255 - tones, tilt)
        for each in lattices(marks[:, :2], marks[:, 2], _PLAY):
            size = float(np.median(marks[each.members, 2]) / each.mesh.pitch)
            weight = float(np.interp(marks[each.members, 3], (0.78, 0.92), (0, 1)).sum())
            if _SMALLEST < size < _LARGEST and each.fullness > 0.4:
                found.append(Tiles(each.mesh.scaled(1 / factor), size, is_light, weight))
    return sorted(found, key=lambda tiles: -tiles.weight * np.sqrt(tiles.size * tiles.mesh.pitch))


def _tilt(tones: Pixels) -> float:
    """How far most edges are from level or upright, in degrees."""
    down, across = np.gradient(cv2.GaussianBlur(tones.astype(np.float32), (0, 0), 1.5))
    slopes = across + 1j * down
    return float(np.angle((slopes**4 / (abs(slopes) ** 2.5 + 1e-6)).sum(), deg=True) / 4)


def _marks(tones: Pixels, tilt: float) -> Pixels:
    """Light marks that look like letters, the likest first, as x, y, longer side and likeness."""
    finder = cv2.MSER.create(delta=8, min_area=15, max_area=tones.size // 30, max_variation=1)
    finder.setPass2Only(True)
    found = finder.detectRegions(tones)[0]
    regions = [region for region in map(np.asarray, found) if np.ptp(region, axis=0).max() > 8]
    regions = sorted(regions, key=len, reverse=True)[:_MOST]
    merits = np.max([_merits(regions, angle) for angle in {0, 8 * round(tilt / 8)}], axis=0)
    marks = np.zeros((0, 4))
    for index in np.argsort(-merits)[: np.count_nonzero(merits > _LIKE_A_LETTER)]:
        x, y, width, height = cv2.boundingRect(regions[index])
        mark = x + width / 2, y + height / 2, max(width, height), merits[index]
        if (abs(marks - mark)[:, :3].max(axis=1) > 0.22 * mark[2]).all():
            marks = np.vstack([marks, mark])
    return marks


def _merits(regions: list[Points], tilt: float) -> Pixels:
    """Any streak looks like an I, and any patch like an O, so those count for less."""
    turn, masks, plainness = cv2.getRotationMatrix2D((0, 0), tilt, 1)[:, :2], [], []
    for region in regions:
        points = (region @ turn.T).round().astype(int)
        points -= points.min(axis=0)
        mask = np.zeros(points.max(axis=0)[::-1] + 1, np.uint8)
        mask[points[:, 1], points[:, 0]] = 1
        is_streak = min(mask.shape) < 0.4 * max(mask.shape)
        plainness.append(0.15 if is_streak else len(region) > 0.82 * mask.size)
        masks.append(
            cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((2, 2), np.uint8)) if tilt else mask
        )
    return np.asarray(likenesses(masks, LETTERS).max(axis=(1, 2)) - plainness)


def glyph(cell: Pixels, size: float, level: float) -> Pixels | None:
    """The light letter in the middle of a cell, as ink from 0 to 1, without what is beside it.

    `size` is in pixels, and `level` says where between the tile and the ink a stroke begins.
    """
    middle, reach = len(cell) / 2, min(0.62 * size, len(cell) / 2)
    core = cell[
        round(middle - reach) : round(middle + reach), round(middle - reach) : round(middle + reach)
    ]
    tile, stroke = np.quantile(core, [0.25, 0.98])
    if stroke - tile < 20:
        return None
    ink = np.clip((cell - tile) / (stroke - tile), 0, 1).astype(np.float32)
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > level).astype(np.uint8))
    boxes = {
        label: np.array([x, y, x + w, y + h])
        for label, (x, y, w, h, _) in enumerate(stats)
        if label and min(x, y) > 0 and max(x + w, y + h) < len(cell) and max(w, h) < 1.9 * size
    }
    central = [
        label
        for label, box in boxes.items()
        if 0.5 * size < max(box[2:] - box[:2])
        and abs((box[:2] + box[2:]) / 2 - middle).max() < 0.2 * len(cell) + 0.1 * size
    ]
    if not central:
        return None
    main = max(central, key=lambda label: stats[label, cv2.CC_STAT_AREA])
    parts = [main, *_companions(boxes.pop(main), boxes)]
    is_kept = cv2.dilate(np.isin(labels, parts).astype(np.uint8), np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect(is_kept)
    return np.asarray(np.minimum(ink / (2 * level), 1) * is_kept)[y : y + height, x : x + width]


def _companions(main: Pixels, others: dict[int, Pixels]) -> Iterator[int]:
    """A second letter close beside the first, or an accent. A die's underline is neither."""
    size = max(main[2:] - main[:2])
    for label, box in others.items():
        sides, gaps = box[2:] - box[:2], np.maximum(box[:2] - main[2:], main[:2] - box[2:])
        is_a_letter = (
            min(sides) > 0.35 * size and max(sides) > 0.5 * size and -min(gaps) > 0.4 * size
        )
        is_an_accent = (
            box[3] <= main[1]
            and main[0] - 2 <= (box[0] + box[2]) / 2 <= main[2] + 2
            and 0.08 * size < max(sides) < 0.6 * size
        )
        if (is_a_letter and max(gaps) < 0.25 * size) or (is_an_accent and gaps[1] < 0.25 * size):
            yield label
