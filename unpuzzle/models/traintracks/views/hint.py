"""A hint as a picture: its facts drawn in, and its clues and cells, or the wrong marks, ringed."""

from collections.abc import Collection, Sequence

from unpuzzle.boards.forms import picture as on_board
from unpuzzle.boards.lattice import Cell, middle_of
from unpuzzle.drawing.files import rendered
from unpuzzle.drawing.scene import ACCENT, Lines, ring
from unpuzzle.models.traintracks.layers.board import LAYERS, board_of, known_of
from unpuzzle.models.traintracks.layers.shapes import centre, pencilled, railway
from unpuzzle.models.traintracks.progress import Progress
from unpuzzle.models.traintracks.puzzle import Clue, Puzzle


def picture(
    puzzle: Puzzle,
    marks: Progress,
    facts: Progress,
    cells: Collection[Cell],
    clues: Sequence[Clue],
    format: str,
) -> bytes:
    """A photo shows the player's marks already."""
    if (photo := puzzle.photo) and format == "png":
        from unpuzzle.vision.overlay import drawn_on

        rings = Lines(
            [ring(centre(cell), 0.52) for cell in cells if cell not in facts], ACCENT, 0.07
        )
        news = [pencilled(facts, ACCENT), *railway(facts, ACCENT), rings]
        return drawn_on(photo.content, photo.crossings, news)
    board, known = board_of(puzzle), known_of(puzzle, {**marks, **facts})
    area = [cell for line in puzzle.lines if line.clue in clues for cell in line.cells]
    return rendered(on_board.scene(LAYERS, board, known, map(middle_of, cells), area), format)
