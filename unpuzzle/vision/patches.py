"""Patches of a ruled grid, from its blank cells and from the crossings of its lines."""

from collections.abc import Iterator

import cv2
import numpy as np

from unpuzzle.vision.crossings import crossings
from unpuzzle.vision.lattices import lattices
from unpuzzle.vision.mesh import Mesh, lattice
from unpuzzle.vision.pixels import Pixels, Points, lightness, scaled

#: The picture's longer side in each pass. Shrinking it closes the gaps in dotted or faint lines.
_SIZES, _FURTHER_SIZES = (900, 560), (1400, 350)
#: Changes of lightness that count as an edge, from a faint rule on a screen to bold print.
_CONTRASTS = (0.006, 0.009, 0.014, 0.022, 0.04, 0.08, 0.2)
_LEAST_AREA = 60
_MOST_BLANKS = 1500
_PLAY = 0.2
#: In pixels.
_LEAST_PITCH = 14


def patches(grey: Pixels) -> Iterator[list[Mesh]]:
    """Ever harder looks, each with those that cover most first. The first look usually suffices."""
    for edges_of, sizes in (_steps, _SIZES), (_steps, _FURTHER_SIZES), (_faint_lines, _SIZES):
        found = []
        for size in sizes:
            factor = min(size / max(grey.shape), 2.5)
            edges = edges_of(lightness(scaled(grey, factor)))
            for count, patch in (*_of_blanks(edges), *_of_crossings(edges)):
                found.append((count * patch.pitch / factor, patch.scaled(1 / factor)))
        yield [patch for _, patch in sorted(found, key=lambda entry: -entry[0])]


def _of_blanks(edges: Pixels) -> Iterator[tuple[float, Mesh]]:
    for contrast in _CONTRASTS:
        blanks = np.array(list(_blanks(edges < contrast))[:_MOST_BLANKS]).reshape(-1, 3)
        for found in lattices(blanks[:, :2], blanks[:, 2], _PLAY):
            if (mesh := found.mesh).pitch < 1.8 * blanks[found.members, 2].mean():
                # Its rim may be boxed counts, or gaps in a text.
                rim = -int(min(mesh.width, mesh.height) > 3)
                yield len(found.members), mesh.padded(rim, rim, rim, rim)


def _of_crossings(edges: Pixels) -> Iterator[tuple[float, Mesh]]:
    """There are cells on every side of a line that is crossed in many places."""
    points = crossings(edges)
    for found in lattices(points, np.full(len(points), _LEAST_PITCH), _PLAY / 2):
        tallies = (np.bincount(along) for along in found.places.T)
        xs, ys = (np.flatnonzero(tally > 0.6 * tally.max()) for tally in tallies)
        if found.fullness > 0.5 and min(len(xs), len(ys)) > 2:
            nodes = lattice(*(np.arange(each[0] - 1, each[-1] + 2) + 0.5 for each in (xs, ys)))
            yield 1.1 * (len(xs) + 1) * (len(ys) + 1), Mesh(found.mesh.locate(nodes))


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


def _blanks(is_plain: Pixels) -> Iterator[Points]:
    """The plain regions that are roughly squares, as x, y and side."""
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
        if 0.5 < np.hypot(*(b + c - a - d)) / np.hypot(*(c + d - a - b)) < 2:
            yield np.array([*corners.mean(axis=0), np.sqrt(cv2.contourArea(corners))])
