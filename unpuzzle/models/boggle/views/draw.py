"""Boards and words as text."""

from collections.abc import Iterator
from itertools import groupby, islice
from typing import Any

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import plural, printable
from unpuzzle.core.result import Result
from unpuzzle.drawing.style import Style
from unpuzzle.models.boggle.puzzle import Finds, Grid, Puzzle

_MAX_DRAWN_SIDE = 50


def board(puzzle: Puzzle, finds: Finds | None, style: Style) -> str:
    """The tiles. If there is one word, its tiles are numbered."""
    rows = puzzle.rows
    if not isinstance(puzzle.shape, Grid):
        return f"A graph of {plural(len(puzzle.tiles), 'tile')}"
    if max(len(rows), len(rows[0])) > _MAX_DRAWN_SIDE:
        return f"A board of {plural(len(rows), 'row')} and {plural(len(rows[0]), 'column')}"
    path = finds.path(*finds.words) if finds and len(finds.words) == 1 else ()
    steps = {place: step for step, place in enumerate(path, 1)}
    pitch = max(map(len, puzzle.tiles)) + (len(str(len(steps))) if steps else 0)

    def cell(tile: str, step: int | None) -> str:
        if step is None:
            return tile.ljust(pitch)
        return style.paint(f"{tile.upper()}{step}".ljust(pitch), "answer")

    return "\n".join(
        " ".join(cell(tile, steps.get((r, c))) for c, tile in enumerate(row)).rstrip()
        for r, row in enumerate(rows)
    )


def result(
    result: Result[Puzzle, Finds], style: Style, paths: bool = False, top: int | None = None
) -> str:
    puzzle, finds = result.puzzle, result.solution
    if finds is None:
        return board(puzzle, None, style)
    total = style.paint(f"{plural(finds.count, 'word')}, {plural(finds.score, 'point')}", "strong")
    if finds.tiles is None:
        return total
    shown = _top(finds, top)
    one_word = puzzle.rules.word is not None
    lines = list(_with_paths(finds, shown) if paths or one_word else _by_length(shown, style))
    if len(shown) < finds.count:
        lines.append(f"(and {finds.count - len(shown):,} more)")
    return "\n".join([board(puzzle, finds if one_word else None, style), "", total, *lines])


def _top(finds: Finds, top: int | None) -> list[str]:
    if top is not None and top < 0:
        raise UsageError("top must not be negative")
    return finds.words[:top]


def _by_length(words: list[str], style: Style) -> Iterator[str]:
    for length, group in groupby(words, len):
        heading = f"{length:2} letters: "
        room = max(1, (style.width - len(heading) + 1) // (length + 1))
        while line := " ".join(islice(group, room)):
            yield heading + line
            heading = " " * len(heading)


def _with_paths(finds: Finds, words: list[str]) -> Iterator[str]:
    pitch = max(map(len, words), default=0)
    for word in words:
        path = finds.path(word)
        if isinstance(finds.shape, Grid):
            places = [f"{row + 1},{col + 1}" for row, col in path]
        else:
            places = [printable(str(node)) for node in path]
        yield f"{word:{pitch}}  {' '.join(places)}"


def result_json(
    result: Result[Puzzle, Finds], paths: bool = False, top: int | None = None
) -> dict[str, Any]:
    finds = result.solutions[0]
    data: dict[str, Any] = {"count": finds.count, "score": finds.score}
    if finds.tiles is not None:
        shown = _top(finds, top)
        data["words"] = shown
        if paths or result.puzzle.rules.word is not None:
            data["paths"] = {word: finds.path(word) for word in shown}
    return data
