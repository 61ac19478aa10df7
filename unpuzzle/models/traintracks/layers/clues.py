"""What is printed: the counts, the two ends, and the given pieces and marks."""

from collections.abc import Iterable, Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import MARKS, STROKES, TEXT, Canvas
from unpuzzle.boards.clues import outside
from unpuzzle.boards.clues.symbols import Symbols
from unpuzzle.boards.lattice import Cell, Spot, middle_of, side_between
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.strokes import HEAVY
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import NO_CLUE, Sections
from unpuzzle.boards.text.sketch import Form, Glyph, Sketch
from unpuzzle.drawing.scene import ACCENT, INK, RULE, TINT, WOOD, Disc, Label
from unpuzzle.models.traintracks.layers.shapes import centre, railway
from unpuzzle.models.traintracks.puzzle import (
    GIVEN_GLYPHS,
    GLYPHS,
    SIDES,
    End,
    Side,
    beyond,
    edge_at,
)

LETTERS = "A", "B"
#: The side of the grid on which the count of a row or a column stands.
COUNTED_AT = {"row": "right", "column": "top"}


def rule(canvas: Canvas) -> None:
    """Finer lines than a genre's, so that the rails stand out."""
    canvas.grid(RULE, frame=0.04)


class Counts(outside.OutsideNumbers):
    """They stand above and on the right, one place further out if an end is there too."""

    form = Form(has_margins=True, is_unruled=True)

    def __init__(self) -> None:
        super().__init__(("top", "right"))

    def places(self, board: Board) -> Sequence[outside.End]:
        return self.ends(board)

    def options(self, board: Board) -> Sequence[int]:
        return range(max(board.height, board.width) + 1)

    def paint(self, board: Board, canvas: Canvas) -> None:
        rule(canvas)
        sides = {end.side for end in board.ends}
        top, right = -0.45 - 0.7 * ("N" in sides), board.width + 0.5 + 0.7 * ("E" in sides)
        for (side, number), count in board.outside.items():
            at = (number + 0.5, top) if side == "top" else (right, number + 0.5)
            canvas.add(TEXT, Label(at, str(count), 0.44))
        # The margins do not depend on what stands in them, so that a book's grids line up.
        canvas.reach((-0.45, top), 0.25)
        canvas.reach((right, board.height + 0.5), 0.2)

    def describe(self, board: Board, clue: Any) -> str | None:
        if clue not in board.outside:
            return None
        return (
            f"the {board.outside[clue]} of {'column' if clue[0] == 'top' else 'row'} {clue[1] + 1}"
        )


class Ends(ClueLayer):
    """`board.ends` is `{End: letter}`. In text, each is a line such as `a: 4 1 W`, from 1."""

    key = "ends"

    @property
    def headings(self) -> Sequence[str]:
        return [letter.lower() for letter in LETTERS]

    def places(self, board: Board) -> Sequence[End]:
        sides = (End(cell, side) for cell in board.rim for side in SIDES)
        return [end for end in sides if beyond(*end) not in board]

    def options(self, board: Board) -> Sequence[str]:
        return LETTERS

    def read(self, sections: Sections, board: Board) -> dict[End, str]:
        ends, spelt = {}, {" ".join(_tokens(end)): end for end in self.places(board)}
        for letter in LETTERS:
            line, tokens = sections.row(letter.lower()) or (None, [NO_CLUE])
            if (text := " ".join(tokens).upper()) in spelt:
                ends[spelt[text]] = letter
            elif text != NO_CLUE:
                advice = "give a row, a column and the side that leads off the grid, as in 4 1 W"
                raise InputError(f"{quoted(text)} is no end; {advice}", line)
        return ends

    def write(self, board: Board) -> dict[str, Any]:
        ends = {letter.lower(): _tokens(end) for end, letter in board.ends.items()}
        return {heading: ends.get(heading, [NO_CLUE]) for heading in self.headings}

    def sketch(self, board: Board, sketch: Sketch) -> None:
        for end, letter in board.ends.items():
            start, stop = sorted([middle_of(end.cell), _on_the_frame(end)])
            sketch.stroke(start, stop, HEAVY)
            sketch.put(_on_the_frame(end), letter, "strong")

    def scan(self, scan: Scan, board: Board) -> dict[End, str]:
        found = ((end, letter) for end in self.places(board) for letter in LETTERS)
        return {end: letter for end, letter in found if scan.takes(_on_the_frame(end), letter)}

    def paint(self, board: Board, canvas: Canvas) -> None:
        for end, letter in board.ends.items():
            canvas.add(TEXT, Label(centre(beyond(*end)), letter, 0.52, ACCENT))

    def describe(self, board: Board, clue: Any) -> str | None:
        return f"{board.ends[clue]} at {End(*clue)}" if clue in board.ends else None

    def spots(self, board: Board, clue: Any) -> Iterable[Spot]:
        return [_on_the_frame(End(*clue))] if clue in board.ends else []


def _tokens(end: End) -> list[str]:
    return [str(end.cell[0] + 1), str(end.cell[1] + 1), end.side]


def _on_the_frame(end: End) -> Spot:
    return side_between(end.cell, beyond(*end))


def arms(board: Board) -> list[tuple[Cell, Side]]:
    """Each side by which a given piece leaves its cell."""
    return [(cell, side) for cell, mark in board.marks.items() if mark in GLYPHS for side in mark]


class Givens(Symbols):
    """`board.marks` is `{cell: mark}`: a piece such as "NE", "track" or "empty"."""

    def __init__(self) -> None:
        super().__init__(GIVEN_GLYPHS | {"track": "◆", "empty": "◇"}, "marks")

    def glyph(self, clue: str) -> Glyph:
        return Glyph(super().glyph(clue).rich, {"track": "@", "empty": "0"}.get(clue, clue))

    def sketch(self, board: Board, sketch: Sketch) -> None:
        super().sketch(board, sketch)
        for first, second in (edge_at(*arm) for arm in arms(board) if beyond(*arm) in board):
            sketch.stroke(middle_of(first), middle_of(second), HEAVY)

    def paint(self, board: Board, canvas: Canvas) -> None:
        self.paint_ground(board, canvas)
        canvas.add(STROKES, *railway(board.marks, INK))
        unshaped = (cell for cell, mark in sorted(board.marks.items()) if mark == "track")
        canvas.add(MARKS, *(Disc(centre(cell), 0.12, WOOD) for cell in unshaped))

    def paint_ground(self, board: Board, canvas: Canvas) -> None:
        for cell, mark in sorted(board.marks.items()):
            if mark == "empty":
                canvas.label(cell, "×", WOOD, 0.4)
            else:
                canvas.fill(cell, TINT)
