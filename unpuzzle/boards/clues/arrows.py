"""A number with an arrow, in a cell."""

from collections.abc import Container, Iterator, Sequence
from random import Random
from typing import Any, NamedTuple

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import MARKS, Canvas, point
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.clues.numbers import UNTOLD, Numbers
from unpuzzle.boards.lattice import DIRECTIONS, Cell, middle_of
from unpuzzle.boards.text.sketch import Glyph
from unpuzzle.boards.text.spellings import DIGITS, Body, Spelling, digits_of, too_large
from unpuzzle.drawing.scene import INK, Lines, arrow

#: In the order of a link.
_WAYS = [None, *DIRECTIONS]
_RICH, _PLAIN = (dict(zip(_WAYS, ["", *heads], strict=True)) for heads in ("↑↓←→", "^v<>"))
_BY_HEAD = {
    head: way
    for heads in ("↑↓←→", "^v<>", "udlr", "nswe")
    for head, way in zip(heads, DIRECTIONS, strict=True)
}
_NUMBERS = Numbers(most=255)


class Arrow(NamedTuple):
    """A ? has no number, and may have no direction either."""

    number: int | None
    way: Cell | None


class _ArrowSpelling(Spelling):
    """A direction and a hex digit, or the direction plus 5 and two."""

    SKIPS = DIGITS[10:]

    def values(self, first: str, body: Body) -> Sequence[Any]:
        more, way = divmod(digits_of(first, 10), 5)
        digits = body.take(1 + more)
        number = None if digits == "." else digits_of(digits, 16)
        return [Arrow(number if way else None, _WAYS[way])]  # With no arrow, it counts nothing.

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        number, way = values[0]
        if len(digits := "." if number is None else f"{number:x}") > 2:
            raise too_large(number)
        return f"{_WAYS.index(way) + 5 * (len(digits) - 1)}{digits}", 1


class Arrows(CellClues):
    """`board.arrows` is `{cell: (number, direction)}`. In text it is 2^, 2v, 2< or 2>."""

    key = "arrows"
    advice = "a number and one of ^ v < >, such as 2>, with spaces between the cells"
    spelling = _ArrowSpelling()

    def parse(self, text: str) -> Arrow:
        """The arrow may come first, and may be a letter: u d l r, or n s w e."""
        if way := _BY_HEAD.get(text[-1:].lower()):
            return Arrow(_NUMBERS.parse(text[:-1]), way)
        if way := _BY_HEAD.get(text[:1].lower()):
            return Arrow(_NUMBERS.parse(text[1:]), way)
        if text != UNTOLD:  # A bare number has more likely lost its arrow than not had one.
            raise ValueError
        return Arrow(None, None)

    def token(self, clue: Arrow) -> str:
        return self.glyph(clue).plain

    def glyph(self, clue: Arrow) -> Glyph:
        number = _NUMBERS.token(clue.number)
        return Glyph(number + _RICH[clue.way], number + _PLAIN[clue.way])

    def noun(self, clue: Arrow) -> str:
        return self.glyph(clue).rich

    def options(self, board: Board) -> Sequence[Arrow]:
        most = max(board.height, board.width) // 2
        return [Arrow(number, way) for number in range(most + 1) for way in DIRECTIONS]

    def without(self, board: Board, places: Container[Any]) -> Board:
        """An arrow stays, with its number untold."""
        untold = {at: Arrow(None, way) for at, (_, way) in board.arrows.items() if at in places}
        return board.having(self.key, board.arrows | untold)

    def changes(self, board: Board, near: Cell, chance: Random) -> Iterator[Board]:
        """An arrow is turned towards the cell. Its number is left open."""
        facing = [
            (cell, Arrow(None, (-down, -right)))
            for down, right in DIRECTIONS
            for cell in board.ray(near, (down, right))
            if cell in board.arrows
        ]
        for cell, clue in chance.sample(facing, len(facing)):
            yield board.having(self.key, board.arrows | {cell: clue})

    def paint_clue(self, cell: Cell, clue: Arrow, canvas: Canvas) -> None:
        number = _NUMBERS.token(clue.number)
        if clue.way is None:
            return canvas.label(cell, number)
        (x, y), (down, right) = point(middle_of(cell)), clue.way
        # The arrow lies above the number, or stands to its right.
        aside, above = abs(down), abs(right)
        canvas.text((x - 0.11 * aside, y + 0.12 * above), number, 0.54, room=0.6)
        x, y = x + 0.28 * aside, y - 0.28 * above
        ends = [(x + reach * right, y + reach * down) for reach in (-0.29, 0.29)]
        return canvas.add(MARKS, Lines(arrow(ends, 0.18), INK, 0.045))
