"""A scene as PNG, through matplotlib."""

import warnings
from typing import BinaryIO

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from unpuzzle.core.scene import PAPER, Box, Disc, Label, Lines, Scene, Shape

_POINTS_PER_UNIT = 72  # A unit is drawn as an inch.


def write_png(scene: Scene, stream: BinaryIO) -> None:
    figure = Figure(figsize=(scene.width, scene.height), facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, scene.width), ylim=(scene.height, 0))
    axes.set_axis_off()
    for depth, shape in enumerate(scene.shapes):
        _draw(axes, shape, depth)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(stream, format="png", dpi=scene.pixels_per_unit)


def _draw(axes: Axes, shape: Shape, depth: int) -> None:
    match shape:
        case Lines(paths, colour, width):
            lines = LineCollection(paths, colors=colour, linewidths=width * _POINTS_PER_UNIT)
            lines.set(capstyle="round", joinstyle="round", zorder=depth)
            axes.add_artist(lines)
        case Box(corner, width, height, colour):
            axes.add_artist(Rectangle(corner, width, height, facecolor=colour, zorder=depth))
        case Disc(centre, radius, colour):
            axes.add_artist(Circle(centre, radius, facecolor=colour, zorder=depth))
        case Label((x, y), text, size, colour):
            label = axes.text(x, y + size * 0.36, text, ha="center", parse_math=False)
            label.set(fontsize=size * _POINTS_PER_UNIT, color=colour, zorder=depth)
