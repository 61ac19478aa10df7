"""That a grid is as wide as it is high."""

from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import Sections
from unpuzzle.boards.text.sketch import Sketch


class Square(ClueLayer):
    """`board.side` is the grid's side. It comes after the layers that tell the size."""

    key = "side"
    headings = ()

    def blank(self, board: Board) -> int:
        if board.height != board.width:
            raise InputError(f"the grid is {board.width}x{board.height}, and it must be square")
        return board.width

    def read(self, sections: Sections, board: Board) -> int:
        return self.blank(board)

    def scan(self, scan: Scan, board: Board) -> int:
        return self.blank(board)

    def write(self, board: Board) -> dict[str, Any]:
        return {}

    def sketch(self, board: Board, sketch: Sketch) -> None:
        pass

    def paint(self, board: Board, canvas: Canvas) -> None:
        pass
