"""Sudoku's boxes: rectangles of one shape, or the pieces of a jigsaw."""

import re
from collections.abc import Sequence
from math import isqrt
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.rooms import Partition, Rooms
from unpuzzle.boards.lattice import Group, Lattice
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import BLANKS, Sections
from unpuzzle.boards.text.sketch import Form
from unpuzzle.boards.text.spellings import Body


class Boxes(Rooms):
    """`board.boxes` is a `Partition`. Unless the text says otherwise, they are near squares."""

    form = Form(has_walls=True)

    def __init__(self) -> None:
        super().__init__("boxes", "box")

    @property
    def headings(self) -> Sequence[str]:
        return ("boxes", "box")

    def form_for(self, board: Board) -> Form:
        return self.form._replace(has_sides=shape_of(board, board.boxes) is None)

    def blank(self, board: Board) -> Partition:
        side = board.width
        height = max(n for n in range(1, isqrt(side) + 1) if not side % n)
        if board.height == side and height == 1 and side > 3:
            raise InputError(
                f"a grid of {side}x{side} has no usual boxes; draw them in letters under boxes:"
            )
        return self._checked(board, rectangles(board, side // height, height))

    def read(self, sections: Sections, board: Board) -> Partition:
        if row := sections.row("box"):
            if not (
                shape := re.fullmatch(r"([1-9]\d?)[ x×]+([1-9]\d?)", text := " ".join(row.tokens))
            ):
                raise InputError(
                    f"{quoted(text)} is no shape of a box; write one such as 3x2", row.line
                )
            return self._checked(board, rectangles(board, int(shape[1]), int(shape[2])))
        if sections.has("boxes") or sections.has_grid(BLANKS.isdisjoint):
            return self._checked(board, super().read(sections, board))
        return self.blank(board) if sections.size else Partition()

    def scan(self, scan: Scan, board: Board) -> Partition:
        return self._checked(board, super().scan(scan, board))

    def _checked(self, board: Board, boxes: Partition) -> Partition:
        if board.height != board.width:
            raise InputError(f"the grid is {board.width}x{board.height}, and it must be square")
        for box in boxes:
            if len(box) != board.width:
                raise InputError(f"{box.name} has {plural(len(box), 'cell')}, not {board.width}")
        return Partition(Group.of(box, f"box {number}") for number, box in enumerate(boxes, 1))

    def write(self, board: Board) -> dict[str, Any]:
        if (shape := shape_of(board, board.boxes)) is None:
            return super().write(board)
        is_usual = shape[0] >= shape[1] > 1 and board.boxes == self.blank(board)
        return {} if is_usual else {"box": f"{shape[0]}x{shape[1]}"}

    def from_link(self, body: Body, board: Board) -> Partition:
        return self.blank(board)

    def to_link(self, board: Board) -> str:
        return ClueLayer.to_link(self, board)


def rectangles(lattice: Lattice, width: int, height: int) -> Partition:
    return Partition.of(
        lattice,
        lambda a, b: (a[0] // height, a[1] // width) == (b[0] // height, b[1] // width),
        "box",
    )


def shape_of(lattice: Lattice, boxes: Partition) -> tuple[int, int] | None:
    """(width, height), if all are rectangles of one shape."""
    height, width = (last + 1 for last in boxes[0][-1])
    return (width, height) if boxes == rectangles(lattice, width, height) else None
