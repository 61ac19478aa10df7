"""A page of a book, in black and white. Lengths are in inches, and y points down."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D

from unpuzzle.drawing.raster import paint
from unpuzzle.drawing.scene import (
    PAPER,
    RULE,
    SHADE,
    TINT,
    WOOD,
    Box,
    Disc,
    Label,
    Lines,
    Scene,
    Shape,
)

_POINTS = 72
#: In points. A press may lose a thinner line.
_FINEST = 0.5
_FILLS = {PAPER: "white", TINT: "0.88", RULE: "0.5", SHADE: "0.45"}


class Type(NamedTuple):
    #: In points.
    size: float
    family: str = "DejaVu Serif"
    weight: str = "normal"

    @property
    def leading(self) -> float:
        return 1.4 * self.size / _POINTS

    def width_of(self, text: str) -> float:
        return (
            sum(_advance(self.family, self.weight, letter) for letter in text) * self.size / _POINTS
        )

    def lacks(self, text: str) -> str:
        return "".join(
            c for c in text if not _font(self.family, self.weight).get_char_index(ord(c))
        )

    def wrapped(self, text: str, width: float) -> Iterator[str]:
        """A line breaks at a space, or in a word that is too long after a hyphen."""
        line = ""
        for word in text.split():
            parts = word.replace("-", "- ").split() if self.width_of(word) > width else [word]
            for index, part in enumerate(parts):
                longer = f"{line}{' ' * (not index)}{part}" if line else part
                if line and self.width_of(longer) > width:
                    yield line
                    longer = part
                line = longer
        yield from [line] * bool(line)

    def fitted(self, text: str, width: float) -> "Type":
        return self._replace(size=self.size * min(1, width / (self.width_of(text) or 1)))


def _font(family: str, weight: str) -> Any:
    return get_font(findfont(FontProperties(family=family, weight=weight)))


@cache
def _advance(family: str, weight: str, letter: str) -> float:
    """As a share of the type's size."""
    font = _font(family, weight)
    font.set_size(100, _POINTS)
    return float(font.load_glyph(font.get_char_index(ord(letter))).linearHoriAdvance) / 65536 / 100


class Page:
    def __init__(self, width: float, height: float) -> None:
        self.figure = Figure(figsize=(width, height), facecolor="white")
        self._width, self._height = width, height

    def text(self, x: float, top: float, text: str, type: Type, align: str = "left") -> None:
        baseline = top + type.size / _POINTS
        font = FontProperties(family=type.family, weight=type.weight, size=type.size)
        place = x / self._width, 1 - baseline / self._height
        self.figure.text(
            *place, text, font=font, color="black", ha=align, parse_math=False, zorder=-1
        )

    def line(self, left: float, right: float, y: float) -> None:
        across, up = [left / self._width, right / self._width], [1 - y / self._height] * 2
        self.figure.add_artist(Line2D(across, up, color="black", linewidth=0.7))

    def scene(self, left: float, top: float, scene: Scene, unit: float) -> None:
        width, height = scene.width * unit / self._width, scene.height * unit / self._height
        frame = left / self._width, 1 - top / self._height - height, width, height
        inked = replace(scene, shapes=[_inked(shape, unit) for shape in scene.shapes])
        paint(self.figure.add_axes(frame), inked, unit)


def _inked(shape: Shape, unit: float) -> Shape:
    match shape:
        case Lines(_, colour, width):
            width *= {WOOD: 0.6, RULE: 0.8}.get(colour, 1.25 if width < 0.1 else 1)
            ink = "white" if colour == PAPER else "black"
            return shape._replace(colour=ink, width=max(width, _FINEST / _POINTS / unit))
        case Label():
            return shape._replace(colour="white" if shape.colour in _FILLS else "black")
        case Box() | Disc():
            return shape._replace(colour=_FILLS.get(shape.colour, "black"))
