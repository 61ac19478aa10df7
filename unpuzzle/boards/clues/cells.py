"""What all clues that stand in a cell have in common."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.lattice import Cell, Spot, middle_of, place
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import BLANKS, NO_CLUE, Sections, Token
from unpuzzle.boards.text.sketch import BLACK, Glyph, Sketch
from unpuzzle.boards.text.spellings import Body, Spelling
from unpuzzle.drawing.scene import INK


class CellClues(ClueLayer):
    """It holds `{cell: clue}`. A subclass says how a clue is written."""

    is_a_grid = True
    #: Finishes the sentence "use".
    advice: str
    #: How a link spells it, if one does.
    spelling: Spelling | None = None

    def parse(self, text: str) -> Any:
        """The clue that a token stands for. If there is none, it raises `ValueError`."""
        raise NotImplementedError

    def token(self, clue: Any) -> str:
        raise NotImplementedError

    def glyph(self, clue: Any) -> Glyph:
        """What a drawing shows."""
        return Glyph(self.token(clue), self.token(clue))

    def is_black(self, clue: Any) -> bool:
        return False

    def is_blank(self, text: str) -> bool:
        return text in BLANKS

    def places(self, board: Board) -> Sequence[Any]:
        return board.cells

    def read(self, sections: Sections, board: Board) -> dict[Cell, Any]:
        return self.parsed(sections.grid(self.key, outset=self.form.outset))

    def parsed(self, tokens: Mapping[Cell, Token]) -> dict[Cell, Any]:
        clues = {}
        for cell, (text, line) in tokens.items():
            try:
                clues[cell] = self.parse(text)
            except ValueError:
                if not self.is_blank(text):
                    advice = f"use {self.advice}, or {NO_CLUE} for none"
                    raise InputError(f"{quoted(text)} is not a clue; {advice}", line) from None
        return clues

    def in_cells(self, board: Board) -> Mapping[Cell, Any]:
        """Each clue by the cell that it is printed in."""
        return board.layers[self.key]  # type: ignore[no-any-return]

    def _area(self, board: Board) -> list[list[Cell]]:
        first = self.form.first
        return [[(r, c) for c in range(first, board.width)] for r in range(first, board.height)]

    def write(self, board: Board) -> dict[str, Any]:
        tokens = {cell: self.token(clue) for cell, clue in self.in_cells(board).items()}
        return {
            self.key: [[tokens.get(cell, NO_CLUE) for cell in row] for row in self._area(board)]
        }

    def from_link(self, body: Body, board: Board) -> Any:
        return self.spelling.read(body, board.cells) if self.spelling else {}

    def to_link(self, board: Board) -> str:
        if self.spelling is None:
            return super().to_link(board)
        return self.spelling.write(board.cells, board.layers[self.key])

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for cell, clue in self.in_cells(board).items():
            if self.is_black(clue):
                sketch.fill(cell, BLACK, "given")
            if (glyph := self.glyph(clue)).rich:
                sketch.write(cell, glyph)

    def scan(self, scan: Scan, board: Board) -> Any:
        clues = {}
        for cell in (cell for row in self._area(board) for cell in row):
            is_black = scan.is_filled(cell, BLACK)
            try:
                clues[cell] = self.parse(scan.texts.get(middle_of(cell)) or "#" * is_black)
            except ValueError:
                continue  # It may be the answer's.
            scan.take(middle_of(cell))
        return clues

    def paint(self, board: Board, canvas: Canvas) -> None:
        for cell, clue in self.in_cells(board).items():
            if self.is_black(clue):
                canvas.fill(cell, INK)
            self.paint_clue(cell, clue, canvas)

    def paint_clue(self, cell: Cell, clue: Any, canvas: Canvas) -> None:
        if text := self.glyph(clue).rich:
            canvas.label(cell, text)

    def noun(self, clue: Any) -> str:
        return self.token(clue)

    def describe(self, board: Board, clue: Any) -> str | None:
        clues = board.layers[self.key]
        return f"the {self.noun(clues[clue])} at {place(clue)}" if clue in clues else None

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        return [middle_of(clue)] if clue in board.layers[self.key] else []
