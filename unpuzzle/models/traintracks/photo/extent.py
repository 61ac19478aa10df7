"""Track, or a tint on its cells, may hide a grid's lines. The grid goes where the track does."""

import numpy as np

from unpuzzle.models.traintracks.photo.hand import gates
from unpuzzle.vision.grid import MAX_SIDE, grown
from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import Pixels, grey, lightness, scaled
from unpuzzle.vision.sheet import CELL, Sheet, by_cell

_CELL = 32
#: In pixels: close to a cell's sides, but clear of its lines.
_EDGES = [1, 2, 3, -4, -3, -2]
#: Differences in lightness.
_EVEN, _INK = 0.05, 0.15


def with_all_track(picture: Pixels, mesh: Mesh) -> Mesh:
    """The same mesh, if no track runs beside it."""
    tones = grey(picture)
    while max(mesh.width, mesh.height) < MAX_SIDE:
        level, upright = _links(mesh.flatten(tones, _CELL, margin=1))
        # Track that steps into another row runs along it.
        more = [
            bool(along[end].any() and across[end, 1:-1].any())
            for along, across in ((level, upright), (upright.T, level.T))
            for end in (0, -1)
        ]
        if not any(more):
            break
        mesh = grown(mesh.padded(*more), tones)
    return mesh


def sides_with_track(sheet: Sheet) -> set[str]:
    """The outermost rows and columns along which track runs."""
    grid = grey(sheet.colours[sheet.region(0, 0, sheet.width, sheet.height)])
    level, upright = _links(scaled(grid, _CELL / CELL))
    rims = {"top": level[0], "bottom": level[-1], "left": upright[:, 0], "right": upright[:, -1]}
    return {side for side, rim in rims.items() if rim.any()}


def _links(flat: Pixels) -> tuple[Pixels, Pixels]:
    """Where track goes on to the right, and down. Counts reach no side; text has no even ground."""
    cells = by_cell(lightness(flat), _CELL)
    corners = cells[:, :, _EDGES][..., _EDGES]
    ground = np.median(corners, axis=(2, 3), keepdims=True)
    is_even = (abs(corners - ground) < _EVEN).mean(axis=(2, 3)) > 0.5
    reached = gates(abs(cells - ground) > _INK)
    north, south, east, west = reached & is_even & (reached.sum(axis=0) == 2)
    return east[:, :-1] & west[:, 1:], south[:-1] & north[1:]
