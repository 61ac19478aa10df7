"""Patches of blank cells that lie side by side. Each is the start of a grid."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from unpuzzle.vision.mesh import Mesh, lattice, through
from unpuzzle.vision.pixels import Pixels, Points, lightness, scaled

#: The picture's longer side in each pass. Shrinking it closes the gaps in dotted or faint lines.
_SIZES = (1400, 900, 560, 350)
#: Changes of lightness that count as an edge, from a faint rule on a screen to bold print.
_CONTRASTS = (0.006, 0.009, 0.014, 0.022, 0.04, 0.08, 0.2)
_LEAST_CELLS = 5
_LEAST_AREA = 60
_MOST_BLANKS = 1500


class _Blank(NamedTuple):
    centre: Points
    #: From the left side to the right one, and from the top to the bottom.
    axes: Points


def patches(grey: Pixels, thorough: bool) -> Iterator[Mesh]:
    """Those that cover most come first. Faint lines take longer, and are looked for last."""
    passes = (
        [(_steps, _SIZES), (_faint_lines, _SIZES[1:3])] if thorough else [(_steps, _SIZES[1:3])]
    )
    for edges_of, sizes in passes:
        found = []
        for size in sizes:
            factor = min(size / max(grey.shape), 2.5)
            edges = edges_of(lightness(scaled(grey, factor)))
            for contrast in _CONTRASTS:
                for centres in _linked(list(_blanks(edges < contrast))[:_MOST_BLANKS]):
                    if patch := _mesh_of(centres):
                        found.append(
                            (len(centres) * patch.pitch / factor, patch.scaled(1 / factor))
                        )
        yield from (patch for _, patch in sorted(found, key=lambda entry: -entry[0]))


def _steps(tones: Pixels) -> Pixels:
    smooth = cv2.GaussianBlur(tones, (0, 0), 1)
    return cv2.morphologyEx(smooth, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))


def _faint_lines(tones: Pixels) -> Pixels:
    """Averaging along a line lifts it out of the noise, so each direction is tried."""
    x, y = np.meshgrid(*[np.arange(-12, 13)] * 2)
    best = np.zeros_like(tones)
    for angle in np.linspace(0, np.pi, 12, endpoint=False):
        along, across = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle)
        kernel = (1 - (across / 1.3) ** 2) * np.exp(-((across / 1.3) ** 2 + (along / 5) ** 2) / 2)
        kernel = (kernel - kernel.mean()) * 3 / abs(kernel).sum()
        best = np.maximum(best, abs(cv2.filter2D(tones, -1, kernel)))
    return cv2.dilate(best, np.ones((3, 3), np.uint8))


def _blanks(is_plain: Pixels) -> Iterator[_Blank]:
    """The plain regions that are roughly squares."""
    contours, tree = cv2.findContours(
        is_plain.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE
    )
    for index, contour in enumerate(contours):
        area = cv2.contourArea(contour)
        if tree[0, index, 3] >= 0 or not _LEAST_AREA < area < is_plain.size / 16:
            continue
        if len(hull := cv2.convexHull(contour)) < 4 or area < 0.8 * cv2.contourArea(hull):
            continue
        corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2)
        if len(corners) != 4 or cv2.contourArea(hull) < 0.87 * cv2.contourArea(corners):
            continue
        a, b, c, d = corners
        across, down = sorted([b + c - a - d, c + d - a - b], key=lambda axis: -abs(axis[0]))
        axes = np.array([across * np.sign(across[0]), down * np.sign(down[1])]) / 2
        if 0.5 < np.hypot(*across) / np.hypot(*down) < 2 and np.linalg.det(axes) > area / 2:
            yield _Blank(corners.mean(axis=0), axes)


def _linked(blanks: list[_Blank]) -> Iterator[dict[tuple[int, int], Points]]:
    """For each group of neighbours, their centres by (column, row)."""
    if len(blanks) < _LEAST_CELLS:
        return
    centres, axes = map(np.array, zip(*blanks, strict=True))
    sides = np.sqrt(np.linalg.det(axes))
    free = np.ones(len(blanks), bool)
    for first in range(len(blanks)):
        if not free[first]:
            continue
        free[first] = False
        queue, group = [(first, 0, 0)], {(0, 0): centres[first]}
        for index, column, row in queue:
            offsets = (centres - centres[index]) @ np.linalg.inv(axes[index])
            aside, ahead = np.sort(abs(offsets), axis=1).T
            is_alike = abs(np.log(sides / sides[index])) < 0.2
            for other in np.flatnonzero(free & is_alike & (aside < 0.2) & (ahead < 1.8)):
                right, down = map(int, np.round(offsets[other] / ahead[other]))
                if (place := (column + right, row + down)) not in group:
                    free[other], group[place] = False, centres[other]
                    queue.append((int(other), *place))
        if len(group) >= _LEAST_CELLS:
            yield group


def _mesh_of(centres: dict[tuple[int, int], Points]) -> Mesh | None:
    if not any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= centres.keys() for x, y in centres):
        return None  # A perspective needs four points with no three in line.
    places, seen = np.array(list(centres), np.float32), np.array(list(centres.values()))
    places += 0.5 - places.min(axis=0)
    perspective = cv2.findHomography(places, seen)[0]
    if perspective is None:
        return None
    crossings = lattice(*(np.arange(side + 1) for side in places.max(axis=0)))
    nearness = 1 / np.square(crossings[:, :, None] - places).sum(axis=-1) ** 2
    bends = nearness @ (seen - through(perspective, places)) / nearness.sum(axis=-1, keepdims=True)
    patch = Mesh((through(perspective, crossings) + bends).astype(np.float32))
    return patch if cv2.isContourConvex(patch.outline) else None
