"""A puzzle or its solution as a scene, painted by its layers."""

from unpuzzle.boards.canvas import STROKES, Canvas
from unpuzzle.boards.forms import picture
from unpuzzle.boards.lattice import Lattice
from unpuzzle.drawing.scene import INK, Printed, Scene
from unpuzzle.models.traintracks.layers import shapes
from unpuzzle.models.traintracks.layers.board import LAYERS, board_of, known_of
from unpuzzle.models.traintracks.layers.clues import Counts, Ends, Givens, rule
from unpuzzle.models.traintracks.puzzle import Puzzle, Track

_RULES = (
    "Lay one track from A to B. A cell holds a straight piece, a quarter turn or nothing. Each "
    "number tells how many cells of its row or column hold a piece. The track never crosses itself "
    "or branches, there is no separate loop, and the pieces that are printed stay as they are."
)


def scene(puzzle: Puzzle, track: Track | None) -> Scene:
    """Where track of some shape is given, its piece takes the place of the dot."""
    pieces = track.pieces if track else {}
    shaped = {cell: pieces[cell] for cell in puzzle.track if cell in pieces}
    board = board_of(puzzle).having("marks", puzzle.marks | shaped)
    joined = {f: True for f, value in known_of(puzzle, pieces).items() if value and "joined" in f}
    return picture.scene(LAYERS, board, joined)


def of_track(track: Track) -> Scene:
    rule(canvas := Canvas(Lattice(track.height, track.width)))
    canvas.add(STROKES, *shapes.railway(track.pieces, INK))
    return canvas.scene("A track")


def in_print(puzzle: Puzzle, track: Track) -> Printed:
    """In the small answer, the track is one line."""
    answer = Canvas(board := board_of(puzzle))
    Givens().paint_ground(board, answer)
    for layer in Counts(), Ends():
        layer.paint(board, answer)
    answer.add(STROKES, shapes.line(track.pieces))
    return Printed(_RULES, scene(puzzle, None), answer.scene(puzzle.name))
