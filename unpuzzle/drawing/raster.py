"""A scene drawn by matplotlib, and as PNG."""

import warnings
from typing import BinaryIO

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from unpuzzle.drawing.scene import PAPER, Box, Disc, Label, Lines, Scene, Shape

_POINTS_PER_INCH = 72


def write_png(scene: Scene, stream: BinaryIO) -> None:
    figure = Figure(figsize=(scene.width, scene.height), facecolor=PAPER)
    paint(figure.add_axes((0, 0, 1, 1)), scene, inches_per_unit=1)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(stream, format="png", dpi=scene.pixels_per_unit)


def paint(axes: Axes, scene: Scene, inches_per_unit: float) -> None:
    axes.set(xlim=(0, scene.width), ylim=(scene.height, 0))
    axes.set_axis_off()
    for depth, shape in enumerate(scene.shapes):
        _draw(axes, shape, depth, inches_per_unit * _POINTS_PER_INCH)


def _draw(axes: Axes, shape: Shape, depth: int, points: float) -> None:
    match shape:
        case Lines(paths, colour, width):
            lines = LineCollection(paths, colors=colour, linewidths=width * points)
            lines.set(capstyle="round", joinstyle="round", zorder=depth)
            axes.add_artist(lines)
        case Box(corner, width, height, colour):
            axes.add_artist(Rectangle(corner, width, height, facecolor=colour, zorder=depth))
        case Disc(centre, radius, colour):
            axes.add_artist(Circle(centre, radius, facecolor=colour, zorder=depth))
        case Label((x, y), text, size, colour):
            label = axes.text(x, y + size * 0.36, text, ha="center", parse_math=False)
            label.set(fontsize=size * points, color=colour, zorder=depth)
