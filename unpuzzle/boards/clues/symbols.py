"""One of a few symbols in a cell."""

from collections.abc import Iterable, Mapping, Sequence

from unpuzzle.base.phrases import shortened
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.lattice import Cell, middle_of
from unpuzzle.boards.text.sketch import SHADED, Form, Glyph
from unpuzzle.boards.text.spellings import Packed, Spelling
from unpuzzle.drawing.scene import INK, PAPER

CIRCLES = {"○": PAPER, "●": INK}


class Symbols(CellClues):
    """`board.symbols` is `{cell: symbol}`. A mapping says how each is drawn: █ is a black cell."""

    def __init__(
        self,
        symbols: Iterable[object] | Mapping[str, str],
        key: str = "symbols",
        spelling: Spelling | None = None,
        nouns: Mapping[str, str] = {},
    ) -> None:
        looks = symbols if isinstance(symbols, Mapping) else {str(s): str(s) for s in symbols}
        self.key, self.spelling, self._looks, self._nouns = key, spelling, dict(looks), nouns
        black = next((symbol for symbol, look in looks.items() if look == SHADED.rich), None)
        self._spellings = dict.fromkeys("#", black) if black else {}
        self._spellings |= {
            s.lower(): symbol for symbol, look in looks.items() for s in (look, symbol)
        }
        self._spellings |= {symbol: symbol for symbol in looks}
        self.advice = shortened(" ".join(looks), 40)
        self.form = Form(uses_hash="#" in self._spellings, uses_slash="/" in self._spellings)

    def parse(self, text: str) -> str:
        if (symbol := self._spellings.get(text) or self._spellings.get(text.lower())) is None:
            raise ValueError
        return symbol

    def token(self, clue: str) -> str:
        return clue

    def noun(self, clue: str) -> str:
        return self._nouns.get(clue, clue)

    def is_black(self, clue: str) -> bool:
        return self._looks[clue] == SHADED.rich

    def glyph(self, clue: str) -> Glyph:
        return Glyph("", "") if self.is_black(clue) else Glyph(self._looks[clue], clue)

    def options(self, board: Board) -> Sequence[str]:
        return list(self._looks)

    def paint_clue(self, cell: Cell, clue: str, canvas: Canvas) -> None:
        if inside := CIRCLES.get(self._looks[clue]):
            canvas.circle(middle_of(cell), 0.35, inside)
        else:
            super().paint_clue(cell, clue, canvas)


class Circles(Symbols):
    """`board.circles` is `{cell: colour}`, with "w" for white and "b" for black."""

    def __init__(self, noun: str = "circle", key: str = "circles") -> None:
        nouns = {"w": f"white {noun}", "b": f"black {noun}"}
        super().__init__({"w": "○", "b": "●"}, key, Packed("wb", 3), nouns)
