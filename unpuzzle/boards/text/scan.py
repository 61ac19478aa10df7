"""A drawing in text, read back: what stands at each spot, and what no layer has claimed yet."""

from collections.abc import Mapping, Sequence

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.lattice import DOWN, RIGHT, Cell, Spot, middle_of, place, side_between
from unpuzzle.boards.strokes import ARMS, HEAVY, LIGHT
from unpuzzle.boards.text.layout import Layout
from unpuzzle.boards.text.sketch import BLACK, CROSS, CROSSED_WALL, DOT, SHADED, Form, Glyph

_BOX_CHARACTERS = "".join(ARMS)
_NOTHING = {*DOT, *CROSS, *CROSSED_WALL, "_", "-", ""}


def _is_crossed(spot: Spot, text: str) -> bool:
    if spot[0] % 2 and spot[1] % 2:
        return text.endswith(CROSS)
    return text in (*CROSS, *CROSSED_WALL)


class Scan:
    def __init__(
        self, fields: Mapping[Spot, str], form: Form, captions: Sequence[str] = ()
    ) -> None:
        self._fields, self._form, self.captions = fields, form, captions
        #: The text at each spot that has some, without what fills the rest of its field.
        self.texts = {
            spot: text for spot, field in fields.items() if (text := self._text(spot, field))
        }
        #: Where a player has put a cross, alone or after a clue.
        self.crossed = {spot for spot, text in self.texts.items() if _is_crossed(spot, text)}
        for spot in self.crossed:
            self.texts[spot] = self.texts[spot][:-1] or self.texts[spot]

    @classmethod
    def of(
        cls, lines: Sequence[str], layout: Layout, form: Form, captions: Sequence[str] = ()
    ) -> "Scan":
        spans = list(layout.fields())
        rows = zip(layout.rows, lines, strict=False)
        scan = cls({(r, c): line[span] for r, line in rows for c, span in spans}, form, captions)
        if not form.uses_star:
            scan.texts = {spot: text for spot, text in scan.texts.items() if text != "*"}
        return scan

    def _text(self, spot: Spot, field: str) -> str:
        is_cell = spot[0] % 2 and spot[1] % 2
        text = field.strip(_BOX_CHARACTERS + SHADED.rich + BLACK.rich)
        if len(field) > 1 and is_cell:
            text = text.strip(SHADED.plain + BLACK.plain)
        if not is_cell:
            text = text.removesuffix("*").strip("-~") if text.strip("-~|:+*") else ""
        elif self._form.has_strokes:
            text = text.strip("-|+")
        return text.removesuffix("*").strip() or text  # A hint's star follows what it marks.

    def field(self, spot: Spot) -> str:
        return self._fields.get(spot, "")

    def take(self, spot: Spot) -> str:
        return self.texts.pop(spot, "")

    def takes(self, spot: Spot, *spellings: str) -> bool:
        """Whether one of these stands at a spot, which is then claimed."""
        return self.texts.get(spot) in spellings and bool(self.take(spot))

    def is_filled(self, cell: Cell, glyph: Glyph) -> bool:
        field = self._fields.get(middle_of(cell), "")
        self.takes(middle_of(cell), *glyph)
        return glyph.rich in field or glyph.plain in field

    def has_stroke(self, spot: Spot, weight: int = HEAVY) -> bool:
        """Whether a line runs along the side at this spot, or across it."""
        if self.texts.get(spot) in CROSSED_WALL:
            return weight == LIGHT
        for character in self._fields.get(spot, ""):
            weights = {*ARMS.get(character, {}).values()}
            weights |= {"-": {HEAVY}, "|": {HEAVY}, "~": {LIGHT}, ":": {LIGHT}}.get(
                character, set()
            )
            if weights and (weight in weights or not self._form.two_weights):
                return True
        return "+" in self._fields.get(spot, "") and not self.texts.get(spot)

    def joins(self, a: Cell, b: Cell) -> bool:
        """Whether a line runs from the middle of a cell to that of the next."""
        if (side := side_between(a, b)) in self._fields:
            return self.has_stroke(side)
        way = RIGHT if a[0] == b[0] else DOWN
        back = -way[0], -way[1]
        here, there = (ARMS.get(self._fields.get(middle_of(cell), ""), {}) for cell in (a, b))
        return way in here or back in there

    def check_all_claimed(self, what: str) -> None:
        for spot, text in self.texts.items():
            if text not in _NOTHING:
                near = place((max(spot[0] - 1, 0) // 2, max(spot[1] - 1, 0) // 2))
                raise InputError(f"{quoted(text)} at {near} is no part of {what}")
