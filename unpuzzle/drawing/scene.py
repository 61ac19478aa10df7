"""A picture as a list of plain shapes, and its SVG. One unit is one cell, and y points down."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import NamedTuple

from unpuzzle.base.phrases import printable

Point = tuple[float, float]

PAPER = "#fffdf8"
INK = "#27303b"
SHADE = "#4d5766"
RULE = "#cfc8b8"
WOOD = "#b98a58"
TINT = "#f6e3b4"
ACCENT = "#b5402a"
PEN = "#2a56b5"


class Lines(NamedTuple):
    paths: Sequence[Sequence[Point]]
    colour: str
    width: float


class Box(NamedTuple):
    corner: Point
    width: float
    height: float
    colour: str


class Disc(NamedTuple):
    centre: Point
    radius: float
    colour: str


class Label(NamedTuple):
    centre: Point
    text: str
    size: float
    colour: str = INK


Shape = Lines | Box | Disc | Label


def ring(centre: Point, radius: float) -> list[Point]:
    x, y = centre
    angles = (math.tau * step / 32 for step in range(33))
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def arrow(points: Sequence[Point], head: float) -> list[Sequence[Point]]:
    """The paths of a line through two or more points, with a head at the last."""
    (x0, y0), (x, y) = points[-2:]
    angle = math.atan2(y - y0, x - x0)
    left, right = (
        (x - head * math.cos(a), y - head * math.sin(a)) for a in (angle - 0.5, angle + 0.5)
    )
    return [points, [left, (x, y), right]]


@dataclass
class Scene:
    title: str
    width: float
    height: float
    #: Back to front.
    shapes: list[Shape] = field(default_factory=list)

    @property
    def pixels_per_unit(self) -> float:
        longer = max(self.width, self.height)
        return min(max(56, 480 / longer), 4000 / longer)

    def svg(self) -> str:
        scale = self.pixels_per_unit
        background = Box((0, 0), self.width, self.height, PAPER)
        return "\n".join(
            [
                '<svg xmlns="http://www.w3.org/2000/svg" role="img"'
                f' width="{self.width * scale:.0f}" height="{self.height * scale:.0f}"'
                f' viewBox="0 0 {_n(self.width)} {_n(self.height)}"'
                ' font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle">',
                f"<title>{escape(printable(self.title))}</title>",
                *map(_element, [background, *self.shapes]),
                "</svg>\n",
            ]
        )


def tiled(title: str, panels: Sequence[Scene]) -> Scene:
    """Scenes side by side, in rows that make a sheet somewhat wider than it is high."""
    width, height = max(p.width for p in panels), max(p.height for p in panels)
    across = min(len(panels), math.ceil(math.sqrt(1.3 * len(panels) * height / width)))
    sheet = Scene(title, across * width, math.ceil(len(panels) / across) * height)
    for index, panel in enumerate(panels):
        left, top = index % across * width, index // across * height
        sheet.shapes += (moved(shape, left, top) for shape in panel.shapes)
    return sheet


def moved(shape: Shape, right: float, down: float) -> Shape:
    def shifted(point: Point) -> Point:
        return point[0] + right, point[1] + down

    if isinstance(shape, Lines):
        return shape._replace(paths=[list(map(shifted, path)) for path in shape.paths])
    if isinstance(shape, Box):
        return shape._replace(corner=shifted(shape.corner))
    return shape._replace(centre=shifted(shape.centre))


class Printed(NamedTuple):
    """A puzzle as it stands in a book."""

    rules: str
    puzzle: Scene
    answer: Scene
    #: A line under the puzzle, and words beside the answer.
    task: str = ""
    answer_text: str = ""
    #: What the game is called, where a kind has several.
    game: str = ""


def _n(number: float) -> str:
    return f"{round(number * 100, 1):g}"  # Browsers mis-set fonts smaller than one unit.


def element_of(shape: Shape) -> tuple[str, dict[str, str], str]:
    """A shape in SVG: its tag, its attributes and its text."""
    match shape:
        case Lines(paths, colour, width):
            data = "".join("M" + "L".join(f"{_n(x)} {_n(y)}" for x, y in path) for path in paths)
            pen = {"stroke": colour, "stroke-width": _n(width)}
            ends = {"stroke-linecap": "round", "stroke-linejoin": "round"}
            return "path", {"d": data, "fill": "none", **pen, **ends}, ""
        case Box((x, y), width, height, colour):
            size = {"width": _n(width), "height": _n(height)}
            return "rect", {"x": _n(x), "y": _n(y), **size, "fill": colour}, ""
        case Disc((x, y), radius, colour):
            return "circle", {"cx": _n(x), "cy": _n(y), "r": _n(radius), "fill": colour}, ""
        case Label((x, y), text, size, colour):
            at = {"x": _n(x), "y": _n(y + size * 0.36)}
            return "text", {**at, "font-size": _n(size), "fill": colour}, printable(text)
    raise TypeError(shape)


def _element(shape: Shape) -> str:
    tag, attributes, text = element_of(shape)
    opening = " ".join([tag, *(f'{name}="{value}"' for name, value in attributes.items())])
    return f"<{opening}>{escape(text)}</{tag}>" if tag == "text" else f"<{opening}/>"
