"""A grid and its answer as a scene."""

from collections.abc import Set

from unpuzzle.drawing.scene import ACCENT, INK, PAPER, RULE, Box, Disc, Label, Lines, Point, Scene
from unpuzzle.grids.layout import SHADING, Layout, Spot, middle_of
from unpuzzle.modelling.cnf import Name

_MARGIN = 0.4
_PEARLS = "○", "●"


def _point(spot: Spot) -> Point:
    return _MARGIN + spot[1] / 2, _MARGIN + spot[0] / 2


def scene(layout: Layout, answer: Set[Name]) -> Scene:
    grid = layout.grid
    picture = Scene(grid.name, grid.width + 2 * _MARGIN, grid.height + 2 * _MARGIN)
    shapes, marks = picture.shapes, [mark for name, mark in layout.marks.items() if name in answer]
    looks = {cell: layout.looks[symbol] for cell, symbol in grid.clues.items()}
    drawn = {cell: text or layout.mark for cell, text in marks}
    shaded = [cell for cell in grid.cells if SHADING in (looks.get(cell), drawn.get(cell))]
    shapes += [Box(_point((2 * r, 2 * c)), 1, 1, INK) for r, c in shaded]

    bottom, right = 2 * grid.height, 2 * grid.width
    if layout.is_on_corners:
        shapes += [Disc(_point((2 * r, 2 * c)), 0.06, INK) for r, c in grid.corners]
    else:
        inner = [[_point((r, 0)), _point((r, right))] for r in range(2, bottom, 2)]
        inner += [[_point((0, c)), _point((bottom, c))] for c in range(2, right, 2)]
        border = [(0, 0), (0, right), (bottom, right), (bottom, 0), (0, 0)]
        shapes += [Lines(inner, RULE, 0.025), Lines([list(map(_point, border))], INK, 0.05)]
    links = [list(map(_point, link)) for name, link in layout.links.items() if name in answer]
    shapes.append(Lines(links, ACCENT, 0.11))

    for cell, look in (drawn | looks).items():
        centre, colour = _point(middle_of(cell)), INK if cell in looks else ACCENT
        if look in _PEARLS:
            shapes += [
                Disc(centre, 0.33, colour),
                Disc(centre, 0.28, PAPER if look == "○" else colour),
            ]
        elif look != SHADING:
            shapes.append(Label(centre, look, 0.5, RULE if cell in shaded else colour))
    return picture
