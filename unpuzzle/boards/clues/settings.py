"""A parameter of a genre, such as the stars in a row."""

from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import RULING, Canvas
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import Sections, Token, whole_number
from unpuzzle.boards.text.sketch import Sketch
from unpuzzle.boards.text.spellings import Body
from unpuzzle.drawing.scene import ACCENT

_FLAGS = {"yes": True, "true": True, "1": True, "no": False, "false": False, "0": False}


class Setting(ClueLayer):
    """`board.KEY` is a whole number, or a flag if the default is one. In text it is `stars: 2`."""

    def __init__(self, key: str, default: int | bool, is_in_link: bool = False) -> None:
        self.key, self._default, self._is_in_link = key, default, is_in_link

    def blank(self, board: Board) -> Any:
        return self._default

    def _parse(self, token: Token) -> int:
        if not isinstance(self._default, bool):
            return whole_number(token, f"a number of {self.key}")
        if token.text.lower() not in _FLAGS:
            raise InputError(f"{self.key} is yes or no, unlike {quoted(token.text)}", token.line)
        return _FLAGS[token.text.lower()]

    def read(self, sections: Sections, board: Board) -> int:
        row = sections.row(self.key)
        return self._parse(Token(" ".join(row.tokens), row.line)) if row else self._default

    def write(self, board: Board) -> dict[str, Any]:
        """A number is always shown, and a flag when it is not as usual."""
        value = board.layers[self.key]
        if isinstance(value, bool):
            return {self.key: "yes" if value else "no"} if value != self._default else {}
        return {self.key: value}

    def from_link(self, body: Body, board: Board) -> int:
        if not self._is_in_link:
            return self._default
        if "/" not in body.rest:
            raise InputError(f"the link is cut off, or does not give the number of {self.key}")
        return self._parse(Token(body.take(body.rest.index("/") + 1)[:-1], None))

    def to_link(self, board: Board) -> str:
        return f"{board.layers[self.key]:d}/" if self._is_in_link else super().to_link(board)

    def sketch(self, board: Board, sketch: Sketch) -> None:
        sketch.captions += (f"{key}: {value}" for key, value in self.write(board).items())

    def scan(self, scan: Scan, board: Board) -> int:
        told = dict(
            caption.strip().split(": ", 1) for caption in scan.captions if ": " in caption.strip()
        )
        return (
            self._parse(Token(told[self.key].strip(), None)) if self.key in told else self._default
        )

    def paint(self, board: Board, canvas: Canvas) -> None:
        for key, value in self.write(board).items():
            canvas.caption(f"{key.replace('_', ' ').capitalize()}: {value}")


class Diagonals(Setting):
    """`board.diagonals` says whether the two long diagonals count too."""

    def __init__(self) -> None:
        super().__init__("diagonals", False)

    def paint(self, board: Board, canvas: Canvas) -> None:
        bottom, right = 2 * board.height, 2 * board.width
        both = [[(0, 0), (bottom, right)], [(0, right), (bottom, 0)]]
        canvas.lines(RULING, both * board.diagonals, ACCENT, 0.015)
