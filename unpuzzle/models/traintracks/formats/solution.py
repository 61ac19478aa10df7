"""Reads a solution: what `solve` printed, as text or JSON, or a grid that a person filled in."""

import re
from collections.abc import Sequence
from dataclasses import replace

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.models.traintracks.formats import tokens
from unpuzzle.models.traintracks.formats.tokens import EMPTY, TRACK, UNKNOWN, Token
from unpuzzle.models.traintracks.puzzle import GLYPHS, Cell, End, Piece, Puzzle, Track, beyond
from unpuzzle.text.documents import passed_over
from unpuzzle.text.fields import array, string
from unpuzzle.text.solutions import json_solution, solution_lines

Grid = list[list[Token]]

#: O for an empty cell, where it is no part of a word.
_RINGS = re.compile(r"(?<![^\W\d_])[Oo○]+(?![^\W\d_])")


def read(puzzle: Puzzle, lines: Sequence[str]) -> Track:
    if (rows := json_solution(lines, "solution")) is not None:
        lines = [string(row, "solution") for row in array(rows, "solution")]
    written = {n: _RINGS.sub(lambda m: "." * len(m[0]), text) for n, text in solution_lines(lines)}
    numbered = {n: text for n, text in written.items() if not tokens.is_prose(text)}
    notes = passed_over([row for row in solution_lines(lines) if row[0] not in numbered])
    table = tokens.delimited(list(numbered.values()))
    tokenised = table or [tokens.spaced(text) for text in numbered.values()]
    for number, line in zip(numbered, tokenised, strict=True):
        for token in line:
            if not (token.cell or token.is_count or token.is_marker):
                raise InputError(f"{quoted(token.text)} is not a piece, a . or an x", number)

    typed = [cells for line in tokenised if (cells := [token for token in line if token.cell])]
    placed = _under_the_counts(tokenised, puzzle, table is not None)
    for grid in typed, placed, _with_blanks(typed, puzzle, table is not None):
        if _fits(grid, puzzle):
            return replace(_track(grid, puzzle), notes=(*notes, *_about_crosses(grid, puzzle)))
    if len(typed) != puzzle.height:
        raise InputError(f"the solution has {plural(len(typed), 'row')}, not {puzzle.height}")
    index, row = next((i, row) for i, row in enumerate(typed, 1) if len(row) != puzzle.width)
    raise InputError(
        f"row {index} of the solution has {plural(len(row), 'cell')}, not {puzzle.width}"
    )


def _about_crosses(grid: Grid, puzzle: Puzzle) -> list[str]:
    """Some people cross the cells that the track uses."""
    unused = [sum(token.cell == UNKNOWN for token in row) for row in grid]
    has_crosses = any(token.cell == EMPTY for row in grid for token in row)
    if has_crosses and list(puzzle.rows) == [puzzle.width - count for count in unused]:
        return ["x is read as an empty cell; if it marks the track, draw the pieces instead"]
    return []


def _with_blanks(typed: Grid, puzzle: Puzzle, delimited: bool) -> Grid:
    """A bare grid whose empty cells were left blank, a field or a character for each cell."""
    places = range(puzzle.width) if delimited else range(1, puzzle.width + 1)
    if any(t.place not in places or t.cell == UNKNOWN for row in typed for t in row):
        return []
    rows = [{token.place: token for token in row} for row in typed]
    return [[row.get(place, Token(UNKNOWN, place)) for place in places] for row in rows]


def _fits(grid: Grid, puzzle: Puzzle) -> bool:
    return [len(row) for row in grid] == [puzzle.width] * puzzle.height


def _under_the_counts(lines: Grid, puzzle: Puzzle, delimited: bool) -> Grid:
    """The cells below the first solution's column counts, whatever joins or surrounds them.

    In what `solve` prints, the first grid is the puzzle and the second is its solution.
    """
    headers = [
        (index, line[start : start + puzzle.width])
        for index, line in enumerate(lines)
        if len(line) % puzzle.width == 0 and all(token.is_count for token in line)
        for start in range(0, len(line), puzzle.width)
    ]
    if not headers:
        return []
    index, header = headers[min(1, len(headers) - 1)]
    rows = [line for line in lines[index + 1 :] if not all(token.is_marker for token in line)]
    grid = []
    for line in rows[: puzzle.height]:
        cells = {count.place: Token(UNKNOWN, count.place) for count in header if delimited}
        cells |= {token.place: token for token in line if token.cell}
        grid.append([cells[count.place] for count in header if count.place in cells])
    return grid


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
