"""Puzzles and tracks as text. A puzzle drawn alone is in the grid form, and reads back."""

from collections.abc import Collection
from typing import Any

from unpuzzle.boards.lattice import Cell
from unpuzzle.boards.strokes import in_ascii
from unpuzzle.core.result import Result
from unpuzzle.drawing.style import Style
from unpuzzle.models.traintracks.progress import SYMBOLS, Progress
from unpuzzle.models.traintracks.puzzle import GIVEN_GLYPHS, GLYPHS, End, Puzzle, Track

#: ("row", index), ("column", index) or ("cell", cell).
Stars = Collection[tuple[str, Any]]


def marked(puzzle: Puzzle, stars: Stars, style: Style, progress: Progress | None = None) -> str:
    """The puzzle and a player's marks, with a * at each of these counts and cells."""
    return grid(puzzle, None, style, set(stars), progress)


def grid(
    puzzle: Puzzle,
    track: Track | None,
    style: Style,
    stars: Stars = (),
    progress: Progress | None = None,
) -> str:
    """The puzzle's clues, or a track with the given pieces marked."""
    cols = [_count(count) for count in puzzle.cols]
    pitch = max(*map(len, cols), 2 if style.ascii else 1) + 1 + bool(stars)
    letters = dict(zip(puzzle.ends, "AB", strict=True))
    right_margin = any(end.side == "E" for end in letters)

    def marker(at: Cell, side: str) -> str:
        letter = letters.get(End(at, side))
        return style.paint(letter, "strong") if letter else " "

    def starred(text: str, what: str, where: object) -> str:
        """The star takes the last space before the text."""
        gap, _, rest = text.rpartition(" ")
        return gap + style.paint("*", "wrong") + rest if (what, where) in stars else text

    def cell(at: Cell) -> str:
        if progress and at in progress and at not in puzzle.given:
            return starred(_mark(progress[at], pitch, style), "cell", at)
        return starred(_cell(puzzle, track, at, pitch, style), "cell", at)

    def markers(row: int, side: str) -> str:
        return " " + "".join(" " * (pitch - 1) + marker((row, c), side) for c in range(len(cols)))

    lines = [
        " " + "".join(starred(count.rjust(pitch), "column", c) for c, count in enumerate(cols)),
        markers(0, "N"),
    ]
    for row, count in enumerate(puzzle.rows):
        cells = "".join(cell((row, c)) for c in range(len(cols)))
        right = f" {marker((row, len(cols) - 1), 'E')}" if right_margin else ""
        total = starred(" " * (1 + bool(stars)) + _count(count), "row", row)
        lines.append(f"{marker((row, 0), 'W')}{cells}{right}{total}")
    lines.append(markers(puzzle.height - 1, "S"))
    return "\n".join(line.rstrip() for line in lines if line.strip())


def _count(count: int | None) -> str:
    return "?" if count is None else str(count)


def _mark(mark: str, pitch: int, style: Style) -> str:
    if style.ascii or mark not in SYMBOLS:
        symbol = "x" if mark == "empty" else mark if len(mark) <= 2 else "+"
    else:
        symbol = SYMBOLS[mark]
    return " " * (pitch - len(symbol)) + style.paint(symbol, "answer")


def _cell(puzzle: Puzzle, track: Track | None, cell: Cell, pitch: int, style: Style) -> str:
    """A cell at the right of its field. In a track, a line fills the gap to the piece before."""
    given = puzzle.given.get(cell)
    piece = given or (track.pieces.get(cell) if track else None)
    if piece is None or piece not in GLYPHS:  # With a rule dropped, a track may branch or stop.
        mark = "x" if cell in puzzle.empty else "+" if cell in puzzle.track or piece else "."
        return " " * (pitch - 1) + style.paint(mark, "faint" if mark == "." else "given")
    if style.ascii:
        glyph = piece if given else in_ascii(GLYPHS[piece], two_weights=False)
    else:
        glyph = (GIVEN_GLYPHS if given and track else GLYPHS)[piece]
    joined = track and cell[1] > 0 and "W" in track.pieces.get(cell, "")
    gap = (("-" if style.ascii else "━") if joined else " ") * (pitch - len(glyph))
    return style.paint(gap, "answer") + style.paint(glyph, "given" if given else "answer")


def result(result: Result[Puzzle, Track], style: Style) -> str:
    return style.beside([grid(result.puzzle, track, style) for track in (None, *result.solutions)])


def result_json(result: Result[Puzzle, Track]) -> dict[str, Any]:
    first, *others = (track.rows for track in result.solutions)
    return {"solution": first} | ({"alternatives": others} if others else {})
