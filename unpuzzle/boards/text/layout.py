"""Where each spot stands in lines of text."""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import accumulate
from typing import NamedTuple

from unpuzzle.boards import strokes
from unpuzzle.boards.lattice import LEFT, RIGHT, Lattice, Spot
from unpuzzle.boards.strokes import HEAVY
from unpuzzle.boards.text.sketch import DOT, Form, Glyph, Sketch
from unpuzzle.drawing.style import Role, Style

NARROWEST = 3


class Layout(NamedTuple):
    """A row of spots is a line. A cell is `pitch` characters wide, and a side or a corner one."""

    rows: Sequence[int]
    columns: Sequence[int]
    pitch: int

    @classmethod
    def of(cls, lattice: Lattice, form: Form, clues: Sketch) -> "Layout":
        """Without room between all cells, there is some only where a wall runs."""

        def shown(axis: int, size: int) -> list[int]:
            inside = range(2 * form.first, 2 * size + 1)
            walls = {spot[axis] for spot in clues.arms if spot[1 - axis] % 2}
            margins = [spot[axis] for spot in clues.texts]
            every = range(min(inside[0], *margins, 0), max(inside[-1], *margins, 0) + 1)
            return [n for n in every if n % 2 or n in walls or (form.has_sides and n in inside)]

        longest = max(
            [form.longest, *(len(text) for both, _ in clues.texts.values() for text in both)]
        )
        return cls(shown(0, lattice.height), shown(1, lattice.width), max(NARROWEST, longest + 1))

    def fields(self) -> Iterator[tuple[int, slice]]:
        """Each column of spots, and the characters that it takes."""
        widths = [self.pitch if column % 2 else 1 for column in self.columns]
        for column, width, end in zip(self.columns, widths, accumulate(widths), strict=True):
            yield column, slice(end - width, end)

    def render(
        self, sketch: Sketch, form: Form, style: Style, starred: Set[Spot] = frozenset()
    ) -> str:
        pen = _Pen(sketch, form, style, starred)
        widths = [(column, self.pitch if column % 2 else 1) for column in self.columns]
        lines = (
            _painted((p for c, w in widths for p in pen.field((r, c), w)), style) for r in self.rows
        )
        return "\n".join([*sketch.captions, *lines])


_Piece = tuple[str, Role | None]


class _Pen(NamedTuple):
    sketch: Sketch
    form: Form
    style: Style
    starred: Set[Spot]

    def field(self, spot: Spot, width: int) -> list[_Piece]:
        """What stands at a spot, in the middle of its field, between what fills the rest."""
        sketch, arms = self.sketch, self.sketch.arms.get(spot, {})
        fill = self._glyph(*sketch.fills[spot]) if spot in sketch.fills else None
        is_dot = spot in sketch.texts and sketch.texts[spot][0] is DOT
        if spot in sketch.texts and not (is_dot and (fill or arms)):
            middle = [self._glyph(*sketch.texts[spot])]
        else:
            middle = [fill or self._stroke(arms)]
        if spot in self.starred:
            middle = [*middle, ("*", "wrong")] if len(middle[0][0]) < width else middle
        spare = width - sum(len(text) for text, _ in middle)
        before = min(spare, (width - len(middle[0][0])) // 2)
        left, right = (
            fill or self._stroke(dict.fromkeys((LEFT, RIGHT), arms.get(way, 0)))
            for way in (LEFT, RIGHT)
        )
        return [left] * before + middle + [right] * (spare - before)

    def _glyph(self, glyph: Glyph, role: Role) -> _Piece:
        return glyph.plain if self.style.ascii else glyph.rich, role

    def _stroke(self, arms: dict[Spot, int]) -> _Piece:
        glyph = strokes.joint(arms)
        text = strokes.in_ascii(glyph, self.form.two_weights) if self.style.ascii else glyph
        return text, "answer" if self.form.has_strokes and HEAVY in arms.values() else None


def _painted(pieces: Iterable[_Piece], style: Style) -> str:
    runs: list[_Piece] = []
    for text, role in pieces:
        if runs and runs[-1][1] == role:
            text = runs.pop()[0] + text
        runs.append((text, role))
    return "".join(style.paint(text, role) if role else text for text, role in runs).rstrip()
