"""A board with its first word, which is the best, drawn over the tiles."""

import math
from dataclasses import replace
from itertools import pairwise

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import plural
from unpuzzle.core.result import Result
from unpuzzle.drawing.scene import (
    ACCENT,
    INK,
    RULE,
    TINT,
    Box,
    Label,
    Lines,
    Point,
    Printed,
    Scene,
    arrow,
    tiled,
)
from unpuzzle.models.boggle.puzzle import BLOCKED, Finds, Grid, Puzzle
from unpuzzle.models.boggle.views.draw import top_words

_MARGIN = 0.3
_CAPTION = 0.7
_TILE = 0.76
#: Of a larger grid, only the part around the word is drawn.
_MAX_SIDE = 30
_MAX_PANELS = 100
#: A good and an excellent score, as shares of that of all the words, and of the common ones.
_TARGETS = (0.1, 0.25), (0.35, 0.7)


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
        if tile != BLOCKED and puzzle.rules.scoring.has_values:
            shapes.append(Label((x + 0.25, y + 0.26), str(puzzle.rules.value_of(tile)), 0.15, ink))
            shapes.append(
                Label((x - 0.22, y - 0.27), puzzle.bonuses.get(number, "").upper(), 0.16, ink)
            )
    links = [(centres[a], centres[b]) for a, b in pairwise(path) if a in centres and b in centres]
    shapes.append(Lines([p for link in links for p in arrow(shortened(*link), 0.14)], ACCENT, 0.05))
    if word:
        caption = f"{word} {finds.points[word]:,}" if finds and finds.points else word
        size = min(0.45, 1.4 * width / len(caption))
        shapes.append(Label((width / 2, height + 0.2), caption, size, ACCENT))
    return picture


def sheet(result: Result[Puzzle, Finds], top: int | None = None, **_: object) -> Scene | None:
    """A board for each of the best words, with its points."""
    puzzle, finds = result.puzzle, result.solution
    if top is None or finds is None or not finds.tiles or not (words := top_words(finds, top)):
        return None
    if len(words) > _MAX_PANELS:
        raise UsageError(f"a sheet holds up to {_MAX_PANELS} words; lower --top")
    traced = ({word: finds.tiles[word]} for word in words)
    named = replace(puzzle, rules=puzzle.rules._replace(game=puzzle.rules.game or "classic"))
    return tiled(puzzle.name, [scene(puzzle, Finds.of(named, one)) for one in traced])


def in_print(puzzle: Puzzle, finds: Finds) -> Printed:
    if isinstance(puzzle.shape, Grid) and max(puzzle.shape[:2]) > _MAX_SIDE:
        raise UsageError(
            f"{puzzle.name} is too large to print: the most is {_MAX_SIDE} tiles a side"
        )
    board = scene(puzzle, None)
    board.shapes += [_outline(shape) for shape in board.shapes if isinstance(shape, Box)]
    paths, targets = finds.tiles or {}, puzzle.targets(finds.words)
    most = puzzle.score_of({word: paths[word] for word in targets})
    good, fine = (round(most * share) for share in _TARGETS[puzzle.rules.common])
    task = f"Good: {plural(good, 'point')}. Excellent: {fine:,}. "
    task += f"All {plural(len(targets), puzzle.rules.sought)}: {most:,}."
    words, game = " ".join(finds.words), puzzle.rules.scoring.title
    return Printed(rules_in_words(puzzle), board, board, task, words, game)


def _outline(box: Box) -> Lines:
    (x, y), corners = box.corner, [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    return Lines([[(x + box.width * i, y + box.height * j) for i, j in corners]], INK, 0.02)


def rules_in_words(puzzle: Puzzle) -> str:
    grid = puzzle.shape if isinstance(puzzle.shape, Grid) else None
    touching = "along a line" if not grid else "at a side" + " or a corner" * grid.diagonals
    edges = " Opposite edges touch too." if grid and grid.wrap else ""
    return (
        f"Find words of {puzzle.rules.min_length} letters or more. Each tile of a word touches the "
        f"last one {touching}, and no tile is used twice in a word.{edges} "
        + puzzle.rules.scoring.in_words
    )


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
