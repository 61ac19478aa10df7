"""Reads a solution: what `solve` printed, as text or JSON, or a grid that a person filled in."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.lattice import Cell
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.formats import filled, tokens
from unpuzzle.models.traintracks.formats.filled import Grid
from unpuzzle.models.traintracks.formats.tokens import TRACK, UNKNOWN
from unpuzzle.models.traintracks.puzzle import GLYPHS, End, Piece, Puzzle, Track, beyond
from unpuzzle.text.documents import passed_over
from unpuzzle.text.fields import array, string
from unpuzzle.text.solutions import json_solution, solution_lines

#: O for an empty cell, where it is no part of a word.
_RINGS = re.compile(r"(?<![^\W\d_])[Oo○]+(?![^\W\d_])")
#: What stands in for one: an empty cell that can still be told from a dot.
_RING = "•"


def read(puzzle: Puzzle, lines: Sequence[str]) -> Track:
    if (rows := json_solution(lines, "solution")) is not None:
        lines = [string(row, "solution") for row in array(rows, "solution")]
    written = {
        n: _RINGS.sub(lambda m: _RING * len(m[0]), text) for n, text in solution_lines(lines)
    }
    numbered = {n: text for n, text in written.items() if not tokens.is_prose(text)}
    words = [row for row in solution_lines(lines) if row[0] not in numbered]
    found = filled.tokenised(numbered, lambda token: token.cell and not token.is_only_progress)
    grid = filled.cells(*found, puzzle, "solution", words)
    track = _track(grid, puzzle)
    if broken_rule(puzzle, track):
        _check_it_is_drawn(grid, puzzle)
    return replace(track, notes=(*passed_over(words),))


def _check_it_is_drawn(grid: Grid, puzzle: Puzzle) -> None:
    """Some people mark the cells that the track uses, which leaves the pieces unsaid."""
    cells = {(r, c): token for r, row in enumerate(grid) for c, token in enumerate(row)}
    pieces = {cell for cell, token in cells.items() if token.cell in GLYPHS}
    if pieces - puzzle.given.keys() or not any(puzzle.rows):
        return
    for mark in sorted({cells[cell].text for cell in cells.keys() - pieces} - {UNKNOWN}):
        used = Counter(r for r, c in cells if (r, c) in pieces or cells[r, c].text == mark)
        if all(count in (None, used[r]) for r, count in enumerate(puzzle.rows)):
            shown = quoted(mark.replace(_RING, "O"))
            raise InputError(f"{shown} marks the track's cells, but not its pieces; {filled.HOW}")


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
