"""A drawing in text, before it is laid out: what stands at each spot."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from unpuzzle.boards.lattice import DOWN, LEFT, RIGHT, UP, Cell, Spot, middle_of, side_between
from unpuzzle.boards.strokes import LIGHT
from unpuzzle.drawing.style import Role


class Glyph(NamedTuple):
    """How something is drawn, and how in ASCII."""

    rich: str
    plain: str


SHADED, BLACK = Glyph("█", "#"), Glyph("▒", "%")
DOT, CROSS = Glyph("·", "."), Glyph("×", "x")
CROSSED_WALL = Glyph("⊗", "X")


class Form(NamedTuple):
    """What the layers need of a drawing. It gets the most that any of them asks for."""

    #: Room between every two cells.
    has_sides: bool = False
    #: Dots at the corners, in place of a frame.
    is_dotted: bool = False
    #: A picture with neither a grid nor a frame.
    is_unruled: bool = False
    #: Clues outside the frame.
    has_margins: bool = False
    #: Light strokes, and heavy ones, inside the frame.
    has_walls: bool = False
    has_strokes: bool = False
    #: Whether a row may hold a # or a /, which then is no comment and parts no rows.
    uses_hash: bool = False
    uses_slash: bool = False
    #: The rows above the first, and the columns to its left, that belong to the grid.
    outset: int = 0
    #: The most characters that an answer puts in a cell.
    longest: int = 1
    #: Numbers on the corners, those of the frame too.
    has_corner_clues: bool = False
    #: Whether a * alone in a cell is an answer, and not what a hint points at.
    uses_star: bool = False

    @classmethod
    def of(cls, forms: Iterable["Form"]) -> "Form":
        return cls._make(map(max, zip(cls(), *forms, strict=True)))

    @property
    def first(self) -> int:
        return -self.outset

    @property
    def two_weights(self) -> bool:
        return self.has_walls and self.has_strokes


class Sketch:
    def __init__(self) -> None:
        self.texts: dict[Spot, tuple[Glyph, Role]] = {}
        #: What fills the rest of a cell.
        self.fills: dict[Spot, tuple[Glyph, Role]] = {}
        #: The weight of each line that leaves a spot, by its direction.
        self.arms = defaultdict[Spot, dict[Cell, int]](dict)
        #: Lines above the drawing.
        self.captions: list[str] = []

    def put(self, spot: Spot, text: str | Glyph, role: Role = "given") -> None:
        """What was there first stays, so that an answer hides no clue. A cross follows it."""
        if text is CROSS and spot in self.texts and spot[0] % 2 and spot[1] % 2:
            (rich, plain), its_role = self.texts[spot]
            self.texts[spot] = Glyph(rich + CROSS.rich, plain + CROSS.plain), its_role
        self.texts.setdefault(spot, (text if isinstance(text, Glyph) else Glyph(text, text), role))

    def write(self, cell: Cell, text: str | Glyph, role: Role = "given") -> None:
        self.put(middle_of(cell), text, role)

    def fill(self, cell: Cell, glyph: Glyph, role: Role) -> None:
        self.fills[middle_of(cell)] = glyph, role

    def stroke(self, start: Spot, end: Spot, weight: int) -> None:
        """A straight line from a spot to one that is to its right, or below it."""
        forth, back = (RIGHT, LEFT) if start[0] == end[0] else (DOWN, UP)
        while start < end:
            following = start[0] + forth[0], start[1] + forth[1]
            for spot, way in (start, forth), (following, back):
                self.arms[spot][way] = max(weight, self.arms[spot].get(way, 0))
            start = following

    def wall(self, a: Cell, b: Cell, weight: int = LIGHT) -> None:
        self.stroke(*ends_of_side(side_between(a, b)), weight)


def ends_of_side(side: Spot) -> tuple[Spot, Spot]:
    r, c = side
    return ((r - 1, c), (r + 1, c)) if r % 2 else ((r, c - 1), (r, c + 1))
