"""A hint as a picture: its facts drawn in, and wrong marks ringed."""

from unpuzzle.boards.canvas import TEXT
from unpuzzle.boards.lattice import Cell
from unpuzzle.drawing.files import rendered
from unpuzzle.drawing.scene import ACCENT, PEN, Lines, Point, ring
from unpuzzle.models.traintracks.progress import Progress
from unpuzzle.models.traintracks.puzzle import GLYPHS, STEP, Puzzle
from unpuzzle.models.traintracks.views.picture import centre, painted, railway


def picture(
    puzzle: Puzzle, marks: Progress, facts: Progress, wrong: Progress, format: str
) -> bytes:
    news = [
        _pencilled({cell: fact for cell, fact in facts.items() if fact not in GLYPHS}, ACCENT),
        *railway(facts, ACCENT),
        Lines([ring(centre(cell), 0.52) for cell in wrong], ACCENT, 0.07),
    ]
    if (photo := puzzle.photo) and format == "png":
        from unpuzzle.vision.overlay import drawn_on

        return drawn_on(photo.content, photo.crossings, news)
    canvas = painted(puzzle, None)
    canvas.add(TEXT, _pencilled({c: m for c, m in marks.items() if c not in facts}, PEN), *news)
    return rendered(canvas.scene(puzzle.name), format)


def _pencilled(marks: Progress, colour: str) -> Lines:
    return Lines([s for cell, mark in marks.items() for s in _strokes(cell, mark)], colour, 0.06)


def _strokes(cell: Cell, mark: str) -> list[list[Point]]:
    x, y = middle = centre(cell)
    if mark == "empty":
        return [[(x - 0.15, y - way), (x + 0.15, y + way)] for way in (0.15, -0.15)]
    if mark == "track":
        return [ring(middle, 0.12)]
    return [[middle, (x + STEP[side][1] / 2, y + STEP[side][0] / 2)] for side in mark]
