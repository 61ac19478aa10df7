"""Paints a scene's shapes onto a picture, as if they were printed on the grid that it shows."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont

from unpuzzle.drawing.scene import Box, Disc, Label, Lines, Point, Shape
from unpuzzle.vision.mesh import Mesh, lattice, through
from unpuzzle.vision.pixels import Pixels

#: A shape of this colour rubs out those before it.
CLEAR = "#00000000"
#: In cells, around the grid.
_MARGIN = 1
#: Print stays legible under a fill.
_FILL_OPACITY = 130


def painted(picture: Pixels, mesh: Mesh, shapes: Iterable[Shape]) -> Pixels:
    """The shapes are in grid coordinates."""
    cell = round(mesh.pitch)
    size = [(side + 2 * _MARGIN) * cell for side in (mesh.width, mesh.height)]
    # Pillow draws without smoothing, so it draws at twice the size.
    sheet = Image.new("RGBA", (2 * size[0], 2 * size[1]))
    for shape in shapes:
        _draw(ImageDraw.Draw(sheet), shape, 2 * cell)
    where = (_grid_coordinates(picture, mesh) + _MARGIN) * cell - 0.5
    ink = cv2.remap(np.array(sheet.convert("RGBa").reduce(2)), where, None, cv2.INTER_LINEAR)
    return np.asarray(picture * (1 - ink[..., 3:] / np.float32(255)) + ink[..., :3], np.uint8)


def _grid_coordinates(picture: Pixels, mesh: Mesh) -> Pixels:
    """For each pixel: where the perspective alone puts it, less what a fold adds there."""
    back = cv2.findHomography(mesh.nodes.reshape(-1, 2), mesh.crossings.reshape(-1, 2))[0]
    rough = through(back, lattice(np.arange(picture.shape[1]), np.arange(picture.shape[0])))
    bends = through(back, mesh.nodes) - mesh.crossings
    bent = cv2.remap(bends, rough, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(rough - bent)


def _draw(draw: ImageDraw.ImageDraw, shape: Shape, cell: int) -> None:
    def at(point: Point) -> Point:
        return (point[0] + _MARGIN) * cell, (point[1] + _MARGIN) * cell

    match shape:
        case Lines(paths, colour, width):
            for path in paths:
                draw.line(list(map(at, path)), colour, max(1, round(width * cell)), "curve")
                for end in path[0], path[-1]:
                    draw.circle(at(end), width * cell / 2, colour)
        case Box((x, y), width, height, colour):
            fill = *ImageColor.getrgb(colour), _FILL_OPACITY
            draw.rectangle([at((x, y)), at((x + width, y + height))], fill)
        case Disc(centre, radius, colour):
            draw.circle(at(centre), radius * cell, colour)
        case Label(centre, text, size, colour):
            draw.text(at(centre), text, colour, _typeface(size * cell), "mm")


def _typeface(size: float) -> ImageFont.FreeTypeFont:
    package = find_spec("matplotlib")  # Importing it would take longer than all of this.
    assert package
    folder = Path(str(package.origin)).with_name("mpl-data") / "fonts" / "ttf"
    return ImageFont.truetype(folder / "DejaVuSans-Bold.ttf", size)
