"""Boxes, by the heavy lines between them."""

import numpy as np

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.boxes import Boxes
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.lattice import Cell
from unpuzzle.vision.cells import Cells


def read_boxes(layer: Boxes, board: Board, cells: Cells) -> Partition:
    """The usual ones, unless the lines show others."""
    below, beside = cells.line_weights()
    weights = {(a, b): float((beside if a[0] == b[0] else below)[a]) for a, b in board.neighbours}
    # Join cells across the lightest lines first, but never into more than a box.
    box_of: dict[Cell, tuple[Cell, ...]] = {cell: (cell,) for cell in board.cells}
    for a, b in sorted(weights, key=weights.__getitem__):
        if b not in box_of[a] and len(joined := box_of[a] + box_of[b]) <= board.width:
            box_of |= dict.fromkeys(joined, joined)
    drawn = Partition.into(set(box_of.values()), "box")

    def contrast(boxes: Partition) -> float:
        """How much heavier nearly all of their walls are than nearly all other lines."""
        walls = set(boxes.walls(board))
        heavy, light = ([w for two, w in weights.items() if (two in walls) == s] for s in (1, 0))
        return float(np.quantile(heavy, 0.1) / (np.quantile(light, 0.9) + 1e-6))

    if len(drawn) == board.height == board.width and contrast(drawn) > 1.2:
        return drawn
    usual = layer.blank(board)
    thin, thick = np.quantile(list(weights.values()), [0.35, 0.85])
    if thick > 1.5 * thin and contrast(usual) < 0.55:
        raise InputError("its heavy lines do not part it into boxes")
    return usual
