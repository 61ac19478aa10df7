"""A board as a scene. Layers paint at spots, in any order, and the scene grows to hold them."""

from collections.abc import Iterable, Sequence

from unpuzzle.boards.lattice import Cell, Lattice, Spot, middle_of
from unpuzzle.drawing.scene import (
    INK,
    PAPER,
    SHADE,
    Box,
    Disc,
    Label,
    Lines,
    Point,
    Scene,
    Shape,
    moved,
)

GRID = "#a9a394"
#: Back to front.
FILLS, RULING, WALLS, STROKES, MARKS, TEXT = range(6)

BORDER = 0.3


def point(spot: Spot) -> Point:
    return spot[1] / 2, spot[0] / 2


class Canvas:
    def __init__(self, lattice: Lattice, first: int = 0) -> None:
        """`first` is the row and the column with which the grid begins."""
        self._first, self._lattice = first, lattice
        self._left = self._top = float(first)
        self._right, self._bottom = float(lattice.width), float(lattice.height)
        self._shapes: list[tuple[int, Shape]] = []
        self._dark: set[Cell] = set()
        self._labelled: set[Cell] = set()

    def add(self, depth: int, *shapes: Shape) -> None:
        self._shapes += ((depth, shape) for shape in shapes)

    def reach(self, at: Point, radius: float) -> None:
        """Make room round a point."""
        self._left, self._right = min(self._left, at[0] - radius), max(self._right, at[0] + radius)
        self._top, self._bottom = min(self._top, at[1] - radius), max(self._bottom, at[1] + radius)

    def fill(self, cell: Cell, colour: str) -> None:
        self.add(FILLS, Box((cell[1], cell[0]), 1, 1, colour))
        if colour in (INK, SHADE):
            self._dark.add(cell)

    def lines(self, depth: int, paths: Iterable[Sequence[Spot]], colour: str, width: float) -> None:
        if listed := [list(map(point, path)) for path in paths]:
            self.add(depth, Lines(listed, colour, width))

    def circle(self, spot: Spot, radius: float, inside: str = PAPER, rim: str = INK) -> None:
        self.add(MARKS, Disc(point(spot), radius, rim))
        if inside != rim:
            self.add(MARKS, Disc(point(spot), radius - 0.045, inside))

    def text(self, at: Point, text: str, size: float, colour: str = INK, room: float = 0.8) -> None:
        """It is made smaller if it would be wider than `room`."""
        self.reach(at, size / 2)
        self.add(TEXT, Label(at, text, min(size, room / (0.64 * len(text))), colour))

    def label(self, cell: Cell, text: str, colour: str = INK, size: float = 0.58) -> None:
        self.text(point(middle_of(cell)), text, size, colour)
        self._labelled.add(cell)

    def has_text(self, cell: Cell) -> bool:
        return cell in self._labelled

    def caption(self, text: str) -> None:
        width = self._lattice.width
        self.text((width / 2, self._bottom + 0.45), text, 0.42, room=width)

    def grid(self, colour: str = GRID, width: float = 0.025, frame: float = 0.09) -> None:
        first, bottom, right = 2 * self._first, 2 * self._lattice.height, 2 * self._lattice.width
        inner = [[(first, c), (bottom, c)] for c in range(first + 2, right, 2)]
        inner += [[(r, first), (r, right)] for r in range(first + 2, bottom, 2)]
        self.lines(RULING, inner, colour, width)
        border = [(first, first), (first, right), (bottom, right), (bottom, first), (first, first)]
        self.lines(WALLS, [border], INK, frame)

    def scene(self, title: str) -> Scene:
        right, down = BORDER - self._left, BORDER - self._top
        ordered = (self._legible(shape) for _, shape in sorted(self._shapes, key=lambda s: s[0]))
        shapes = [moved(shape, right, down) for shape in ordered]
        return Scene(title, self._right + right + BORDER, self._bottom + down + BORDER, shapes)

    def _legible(self, shape: Shape) -> Shape:
        if isinstance(shape, Label) and (shape.centre[1] // 1, shape.centre[0] // 1) in self._dark:
            return shape._replace(colour=PAPER)
        return shape
