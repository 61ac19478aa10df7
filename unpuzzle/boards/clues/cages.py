"""Cages that lie across Sudoku's boxes, and the boxes behind them."""

from collections.abc import Iterator
from itertools import product
from math import dist

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import RULING, Canvas
from unpuzzle.boards.clues.boxes import Boxes
from unpuzzle.boards.clues.rooms import Partition, Rooms
from unpuzzle.boards.lattice import DIRECTIONS, Group, side_between, step
from unpuzzle.boards.strokes import HEAVY
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import Sections
from unpuzzle.boards.text.sketch import Glyph, Sketch
from unpuzzle.drawing.scene import INK, Lines, Point

_INSET, _DASH = 0.11, 0.075
#: The wall of a box where it runs through a cage: level, and upright.
_THROUGH = Glyph("╍", "."), Glyph("╏", ".")


class DashedCages(Rooms):
    """`board.cages` is a `Partition`. Only those that `board.sums` lists have an outline."""

    def __init__(self) -> None:
        super().__init__("cages", "cage")

    def paint(self, board: Board, canvas: Canvas) -> None:
        if dashes := [d for cage in board.sums for side in _outline(cage) for d in _dashes(*side)]:
            canvas.add(RULING, Lines(dashes, INK, 0.018))


def _outline(cage: Group) -> Iterator[tuple[Point, Point]]:
    """A stretch for each side of a cell on the cage's wall, a little inside it."""
    for cell, out in product(cage, DIRECTIONS):
        if step(cell, out) not in cage:
            x, y = (cell[axis] + 0.5 + out[axis] * (0.5 - _INSET) for axis in (1, 0))
            ends = []
            for along in out[::-1], (-out[1], -out[0]):
                beside = step(cell, along)
                turn = (step(beside, out) in cage) if beside in cage else -1
                reach = 0.5 + turn * _INSET
                ends.append((x + along[1] * reach, y + along[0] * reach))
            yield ends[0], ends[1]


def _dashes(start: Point, end: Point) -> list[list[Point]]:
    """With half a dash at each end, which the next stretch completes."""
    halves = 4 * round(dist(start, end) / _DASH / 2)

    def at(half: int) -> Point:
        part = min(max(half / halves, 0), 1)
        return start[0] + part * (end[0] - start[0]), start[1] + part * (end[1] - start[1])

    return [[at(middle - 1), at(middle + 1)] for middle in range(0, halves + 1, 4)]


class BoxesBehindCages(Boxes):
    """In a drawing the walls are the cages', so boxes that are not as usual get a caption."""

    def sketch(self, board: Board, sketch: Sketch) -> None:
        cage_of = board.cages.room_of
        for a, b in board.boxes.walls(board):
            if cage_of[a] is cage_of[b]:
                sketch.put(side_between(a, b), _THROUGH[a[0] == b[0]], "faint")
            else:
                sketch.wall(a, b, HEAVY)
        for heading, value in self.write(board).items():
            text = value if isinstance(value, str) else "/".join(map(" ".join, value))
            sketch.captions.append(f"{heading}: {text}")

    def scan(self, scan: Scan, board: Board) -> Partition:
        for a, b in board.neighbours:
            scan.takes(side_between(a, b), *_THROUGH[a[0] == b[0]])
        lines = [(None, caption) for caption in scan.captions]
        sections = Sections.of_text(lines, self.headings, 0, slashes_part=False)
        sections.agree(board.height, board.width, "cages")
        return self.read(sections, board)
