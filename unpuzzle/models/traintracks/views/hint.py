"""A hint as a picture: its facts drawn in, and wrong marks ringed."""

from unpuzzle.drawing.files import rendered
from unpuzzle.drawing.scene import ACCENT, PEN, Lines, Point, ring
from unpuzzle.models.traintracks.progress import Progress
from unpuzzle.models.traintracks.puzzle import GLYPHS, STEP, Cell, Puzzle
from unpuzzle.models.traintracks.views.picture import corner, railway, scene


def picture(
    puzzle: Puzzle, marks: Progress, facts: Progress, wrong: Progress, format: str
) -> bytes:
    photo = puzzle.photo if format == "png" else None
    left, top = (0, 0) if photo else corner(puzzle)

    def centre(cell: Cell) -> Point:
        return left + cell[1] + 0.5, top + cell[0] + 0.5

    def pencilled(some: Progress, colour: str) -> Lines:
        return Lines(
            [s for cell, mark in some.items() for s in _strokes(centre(cell), mark)], colour, 0.06
        )

    news = [
        pencilled({cell: fact for cell, fact in facts.items() if fact not in GLYPHS}, ACCENT),
        *railway([(centre(cell), fact) for cell, fact in facts.items() if fact in GLYPHS], ACCENT),
        Lines([ring(centre(cell), 0.52) for cell in wrong], ACCENT, 0.07),
    ]
    if photo:
        from unpuzzle.vision.overlay import drawn_on

        return drawn_on(photo.content, photo.crossings, news)
    drawing = scene(puzzle, None)
    drawing.shapes += [pencilled({c: m for c, m in marks.items() if c not in facts}, PEN), *news]
    return rendered(drawing, format)


def _strokes(centre: Point, mark: str) -> list[list[Point]]:
    x, y = centre
    if mark == "empty":
        return [[(x - 0.15, y - way), (x + 0.15, y + way)] for way in (0.15, -0.15)]
    if mark == "track":
        return [ring(centre, 0.12)]
    return [[centre, (x + STEP[side][1] / 2, y + STEP[side][0] / 2)] for side in mark]
