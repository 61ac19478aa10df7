"""A board with its first word, which is the longest, drawn over the tiles."""

import math
import textwrap
from itertools import pairwise

from unpuzzle.base.phrases import plural
from unpuzzle.drawing.scene import ACCENT, INK, RULE, TINT, Box, Label, Lines, Point, Scene, arrow
from unpuzzle.models.boggle.puzzle import BLOCKED, Finds, Grid, Puzzle

_MARGIN = 0.3
_CAPTION = 0.7
_TILE = 0.76
#: Of a larger grid, only the part around the word is drawn.
_MAX_SIDE = 30


def scene(puzzle: Puzzle, finds: Finds | None) -> Scene:
    word, path = next(iter(finds.tiles.items())) if finds and finds.tiles else ("", ())
    centres = _layout(puzzle, path[0] if path else 0)
    width, height = (max(p[axis] for p in centres.values()) + 0.5 + _MARGIN for axis in (0, 1))
    picture = Scene(puzzle.name, width, height + _CAPTION * bool(word))
    shapes = picture.shapes
    if not isinstance(puzzle.shape, Grid):
        shapes.append(Lines([[centres[a], centres[b]] for a, b in puzzle.shape.arcs], RULE, 0.03))
    for number, (x, y) in centres.items():
        tile = puzzle.tiles[number]
        colour = RULE if tile == BLOCKED else ACCENT if number in path[:1] else TINT
        shapes.append(Box((x - _TILE / 2, y - _TILE / 2), _TILE, _TILE, colour))
        if tile != BLOCKED:
            ink = TINT if number in path[:1] else ACCENT if number in path else INK
            shapes.append(Label((x, y), tile.capitalize(), 0.44 / math.sqrt(len(tile)), ink))
    links = [(centres[a], centres[b]) for a, b in pairwise(path) if a in centres and b in centres]
    shapes.append(Lines([p for link in links for p in arrow(shortened(*link), 0.14)], ACCENT, 0.05))
    if word:
        shapes.append(
            Label((width / 2, height + 0.2), word, min(0.45, 1.4 * width / len(word)), ACCENT)
        )
    return picture


def answer_sheet(puzzle: Puzzle, finds: Finds) -> Scene:
    """Every word, in lines about as long as the sheet is high."""
    text = " ".join(finds.words)
    letters = max(30, round(math.sqrt(2.2 * len(text))))
    lines = [
        f"{plural(finds.count, 'word')}, {plural(finds.score, 'point')}",
        *textwrap.wrap(text, letters),
    ]
    size = min(0.3, 20 / letters)
    width = 0.6 * size * letters
    labels = [
        Label((width / 2, 1.3 * size * (row + 1)), line, size) for row, line in enumerate(lines)
    ]
    return Scene(puzzle.name, width, 1.3 * size * (len(lines) + 1), [*labels])


def _layout(puzzle: Puzzle, focus: int) -> dict[int, Point]:
    """Where each tile is drawn."""
    shape, edge = puzzle.shape, _MARGIN + 0.5
    if isinstance(shape, Grid):
        rows, cols = map(_window, (shape.height, shape.width), shape.place(focus))
        return {
            r * shape.width + c: (edge + c - cols[0], edge + r - rows[0])
            for r in rows
            for c in cols
        }
    turn = math.tau / len(shape.nodes)
    radius = max(1, 1.4 / turn)
    return {
        n: (edge + radius * (1 + math.sin(n * turn)), edge + radius * (1 - math.cos(n * turn)))
        for n in range(len(shape.nodes))
    }


def _window(size: int, focus: int) -> range:
    start = max(0, min(focus - _MAX_SIDE // 2, size - _MAX_SIDE))
    return range(start, min(start + _MAX_SIDE, size))


def shortened(start: Point, end: Point) -> list[Point]:
    """A link that stops short of the letters at its ends."""
    share = 0.3 / max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    dx, dy = (end[0] - start[0]) * share, (end[1] - start[1]) * share
    return [(start[0] + dx, start[1] + dy), (end[0] - dx, end[1] - dy)]
