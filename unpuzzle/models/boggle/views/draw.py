"""Boards and words as text."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import plural, printable
from unpuzzle.core.result import Result
from unpuzzle.drawing.style import Style
from unpuzzle.models.boggle.puzzle import Finds, Grid, Puzzle

_MAX_DRAWN_SIDE = 50


def board(puzzle: Puzzle, finds: Finds | None, style: Style) -> str:
    """The tiles. If there is one word, its tiles are numbered."""
    rows = puzzle.marked_rows
    if not isinstance(puzzle.shape, Grid):
        return f"A graph of {plural(len(puzzle.tiles), 'tile')}"
    if max(len(rows), len(rows[0])) > _MAX_DRAWN_SIDE:
        return f"A board of {plural(len(rows), 'row')} and {plural(len(rows[0]), 'column')}"
    path = finds.path(*finds.words) if finds and len(finds.words) == 1 else ()
    steps = {place: step for step, place in enumerate(path, 1)}
    pitch = max(len(tile) for row in rows for tile in row) + (len(str(len(steps))) if steps else 0)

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
    shown = top_words(finds, top)
    one_word = puzzle.rules.word is not None
    lines = list(_with_paths(finds, shown) if paths or one_word else _grouped(finds, shown, style))
    if len(shown) < finds.count:
        lines.append(f"(and {finds.count - len(shown):,} more)")
    if puzzle.rules.common:
        lines.insert(0, f"{len(puzzle.targets(finds.words)):,} of them are common")
    game = [f"game: {puzzle.rules.game}"] if puzzle.rules.game else []
    return "\n".join([*game, board(puzzle, finds if one_word else None, style), "", total, *lines])


def top_words(finds: Finds, top: int | None) -> list[str]:
    if top is not None and top < 0:
        raise UsageError("top must not be negative")
    return finds.words[:top]


def _grouped(finds: Finds, words: list[str], style: Style) -> Iterator[str]:
    """By points if a game is named, else by length."""
    unit, measure = ("points", finds.points.__getitem__) if finds.points else ("letters", len)
    for figure, group in groupby(words, measure):
        heading = f"{figure:{max(2, len(str(measure(words[0]))))}} {unit}: "
        alike = list(group)
        room = max(1, (style.width - len(heading) + 1) // (len(alike[0]) + 1))
        for start in range(0, len(alike), room):
            yield heading + " ".join(alike[start : start + room])
            heading = " " * len(heading)


def _with_paths(finds: Finds, words: list[str]) -> Iterator[str]:
    pitch = max(map(len, words), default=0)
    for word in words:
        path = finds.path(word)
        if isinstance(finds.shape, Grid):
            places = [f"{row + 1},{col + 1}" for row, col in path]
        else:
            places = [printable(str(node)) for node in path]
        points = (
            f"{finds.points[word]:{len(str(finds.points[words[0]]))}}  " if finds.points else ""
        )
        yield f"{word:{pitch}}  {points}{' '.join(places)}"


def result_json(
    result: Result[Puzzle, Finds], paths: bool = False, top: int | None = None
) -> dict[str, Any]:
    finds = result.solutions[0]
    data: dict[str, Any] = {"count": finds.count, "score": finds.score}
    if result.puzzle.rules.game:
        data["game"] = result.puzzle.rules.game
    if finds.tiles is not None:
        shown = top_words(finds, top)
        data["words"] = shown
        if finds.points is not None:
            data["points"] = {word: finds.points[word] for word in shown}
        if result.puzzle.rules.common:
            data["common"] = result.puzzle.targets(shown)
        if paths or result.puzzle.rules.word is not None:
            data["paths"] = {word: finds.path(word) for word in shown}
    return data
