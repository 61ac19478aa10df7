"""A board and what is known of its answer, as a scene."""

from collections.abc import Iterable

from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import MARKS, RULING, Canvas, point
from unpuzzle.boards.lattice import Cell, Spot, corner_spot
from unpuzzle.boards.layers import Known, Layers
from unpuzzle.drawing.scene import ACCENT, INK, TINT, Disc, Lines, Scene, ring


def scene(
    layers: Layers,
    board: Board,
    known: Known,
    marked: Iterable[Spot] = (),
    area: Iterable[Cell] = (),
) -> Scene:
    canvas = Canvas(board, layers.form_for(board).first)
    for cell in area:
        canvas.fill(cell, TINT)
    paint_clues(layers, board, canvas)
    for answer, facts in layers.each_answer(known):
        answer.paint(board, facts, canvas)
    if rings := [ring(point(spot), 0.44) for spot in marked]:
        canvas.add(MARKS, Lines(rings, ACCENT, 0.06))
    return canvas.scene(board.name)


def paint_clues(layers: Layers, board: Board, canvas: Canvas) -> None:
    form = layers.form_for(board)
    if form.is_dotted:
        canvas.add(RULING, *(Disc(point(corner_spot(at)), 0.065, INK) for at in board.corners))
    elif not form.is_unruled:
        canvas.grid()
    for clues in layers.clues:
        clues.paint(board, canvas)
