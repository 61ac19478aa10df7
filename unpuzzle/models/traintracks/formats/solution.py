"""Reads a solution: what `solve` printed, as text or JSON, or a grid that a person filled in."""

import re
from collections.abc import Sequence
from dataclasses import replace

from unpuzzle.models.traintracks.formats import filled, tokens
from unpuzzle.models.traintracks.formats.filled import Grid
from unpuzzle.models.traintracks.formats.tokens import EMPTY, TRACK, UNKNOWN
from unpuzzle.models.traintracks.puzzle import GLYPHS, Cell, End, Piece, Puzzle, Track, beyond
from unpuzzle.text.documents import passed_over
from unpuzzle.text.fields import array, string
from unpuzzle.text.solutions import json_solution, solution_lines

#: O for an empty cell, where it is no part of a word.
_RINGS = re.compile(r"(?<![^\W\d_])[Oo○]+(?![^\W\d_])")


def read(puzzle: Puzzle, lines: Sequence[str]) -> Track:
    if (rows := json_solution(lines, "solution")) is not None:
        lines = [string(row, "solution") for row in array(rows, "solution")]
    written = {n: _RINGS.sub(lambda m: "." * len(m[0]), text) for n, text in solution_lines(lines)}
    numbered = {n: text for n, text in written.items() if not tokens.is_prose(text)}
    notes = passed_over([row for row in solution_lines(lines) if row[0] not in numbered])
    found = filled.tokenised(numbered, lambda token: token.cell and not token.is_only_progress)
    grid = filled.cells(*found, puzzle, "solution")
    return replace(_track(grid, puzzle), notes=(*notes, *_about_crosses(grid, puzzle)))


def _about_crosses(grid: Grid, puzzle: Puzzle) -> list[str]:
    """Some people cross the cells that the track uses."""
    unused = [sum(token.cell == UNKNOWN for token in row) for row in grid]
    has_crosses = any(token.cell == EMPTY for row in grid for token in row)
    if has_crosses and list(puzzle.rows) == [puzzle.width - count for count in unused]:
        return ["x is read as an empty cell; if it marks the track, draw the pieces instead"]
    return []


def _track(grid: Grid, puzzle: Puzzle) -> Track:
    pieces: dict[Cell, Piece] = {}
    for cell in puzzle.cells:
        meaning = grid[cell[0]][cell[1]].cell
        if meaning == TRACK:
            # As in ASCII drawings, + is a corner. The pieces above and to its left say which.
            up = "S" in pieces.get(beyond(cell, "N"), "") or End(cell, "N") in puzzle.ends
            left = "E" in pieces.get(beyond(cell, "W"), "") or End(cell, "W") in puzzle.ends
            pieces[cell] = ("N" if up else "S") + ("W" if left else "E")
        elif meaning in GLYPHS:
            pieces[cell] = meaning
    return Track(puzzle.width, puzzle.height, pieces)
