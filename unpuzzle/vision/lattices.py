"""Among scattered points, those that lie in rows and columns. Any of them may be missing.

The points are whatever repeats in a kind of grid: blank cells, crossings of lines, or letters.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from unpuzzle.vision.mesh import Mesh, lattice, through
from unpuzzle.vision.pixels import Points

_LEAST_POINTS = 5
_NEIGHBOURS = 6
#: Points of one lattice differ in size by less than this, as a logarithm.
_ALIKE = 0.3

#: The indices of points, by (column, row).
_Places = dict[tuple[int, int], int]


class Lattice(NamedTuple):
    #: Each point is the middle of a cell.
    mesh: Mesh
    #: The points' indices, and for each its (column, row).
    members: Points
    places: Points

    @property
    def fullness(self) -> float:
        return len(self.members) / (self.mesh.width * self.mesh.height)


def lattices(points: Points, sizes: Points, play: float) -> Iterator[Lattice]:
    """`play` is how far a point may lie from its place, in cells. Cells are larger than sizes."""
    is_seed, scales = np.ones(len(points), bool), np.log(sizes)
    for first in range(len(points)):
        if not is_seed[first]:
            continue
        alike = points[abs(scales - scales[first]) < _ALIKE]
        if (axes := _axes(alike - points[first], sizes[first], play)) is None:
            continue
        places = _grown(points, scales, first, axes, play)
        is_seed[list(places.values())] = False
        usual = np.median(scales[list(places.values())])
        if found := _fitted(points, np.flatnonzero(abs(scales - usual) < _ALIKE), places, play):
            yield found


def _axes(offsets: Points, size: float, play: float) -> Points | None:
    """Across and down, from the nearest points that make a square with the origin."""
    distances = np.hypot(*offsets.T)
    order = np.argsort(distances)
    near = offsets[order[distances[order] > 0.9 * size][:_NEIGHBOURS]]
    for a, b in combinations(near @ (1, 1j), 2):
        is_square = abs(b / a) < 1.6 and abs((b / a).real) < 0.35 * abs(b / a)
        if is_square and abs(offsets @ (1, 1j) - a - b).min() < play * abs(a):
            across, down = sorted([a, b], key=lambda axis: -abs(axis.real) / abs(axis))
            across, down = across * np.sign(across.real), down * np.sign(down.imag)
            return np.array([[across.real, across.imag], [down.real, down.imag]])
    return None


def _grown(points: Points, scales: Points, first: int, axes: Points, play: float) -> _Places:
    """Each point looks for its neighbours with axes that follow the perspective."""
    places, queue = {(0, 0): first}, [(first, (0, 0), axes)]
    is_free = np.arange(len(points)) != first
    for index, (column, row), axes in queue:
        offsets = (points - points[index]) @ np.linalg.inv(axes)
        steps = offsets.round()
        errors, reach = np.hypot(*(offsets - steps).T), abs(steps).max(axis=1)
        fits = is_free & (errors < play) & (reach == 1) & (abs(scales - scales[index]) < _ALIKE)
        for other in np.flatnonzero(fits)[np.argsort(errors[fits])].tolist():
            step = steps[other]
            if (place := (column + int(step[0]), row + int(step[1]))) not in places:
                is_free[other], places[place] = False, other
                bend = np.outer(step / (step @ step), (offsets[other] - step) @ axes)
                queue.append((other, place, axes + 0.3 * bend))
    return places


def _fitted(points: Points, alike: Points, found: _Places, play: float) -> Lattice | None:
    """One perspective for all, which drops strays and takes in points that were passed by."""
    for method in cv2.RANSAC, 0, 0:
        if len(found) < _LEAST_POINTS:
            return None
        members, places = np.array([*found.values()]), np.array([*found], np.float32)
        pitch = np.linalg.norm(np.ptp(points[members], axis=0)) / np.linalg.norm(
            np.ptp(places, axis=0)
        )
        perspective = cv2.findHomography(places, points[members], method, play * pitch)[0]
        if perspective is None or not abs(np.linalg.det(perspective)) > 1e-3:
            return None
        spots = through(np.linalg.inv(perspective), points[alike])
        errors = np.hypot(*(spots - spots.round()).T)
        is_beside = abs(spots[:, None] - places).max(axis=2).min(axis=1) < 1.5
        near = np.flatnonzero(is_beside & (errors < play))
        near = near[np.argsort(-errors[near])]
        found = {(round(spots[n, 0]), round(spots[n, 1])): alike[n] for n in near}
    corner = places.min(axis=0)
    crossings = lattice(*(np.arange(side + 2) for side in np.ptp(places, axis=0))) + corner - 0.5
    nearness = 1 / np.square(crossings[:, :, None] - places).sum(axis=-1) ** 2
    misses = points[members] - through(perspective, places)
    bends = nearness @ misses / nearness.sum(axis=-1, keepdims=True)
    mesh = Mesh((through(perspective, crossings) + bends).astype(np.float32))
    is_sound = cv2.isContourConvex(mesh.outline) and min(mesh.width, mesh.height) > 1
    return Lattice(mesh, members, (places - corner).astype(int)) if is_sound else None
