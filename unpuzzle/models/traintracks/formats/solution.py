"""Reads a solution: what `solve` printed, as text or JSON, or a grid that a person filled in."""

from collections.abc import Sequence
from itertools import takewhile

from unpuzzle.core.documents import json_solution
from unpuzzle.core.errors import InputError
from unpuzzle.core.fields import array, string
from unpuzzle.core.phrases import plural, quoted
from unpuzzle.core.table import PADDING
from unpuzzle.models.traintracks.formats import tokens
from unpuzzle.models.traintracks.formats.tokens import TRACK, UNKNOWN, Token
from unpuzzle.models.traintracks.puzzle import GLYPHS, Cell, End, Piece, Puzzle, Track, beyond

Grid = list[list[Token]]


def read(puzzle: Puzzle, lines: Sequence[str]) -> Track:
    if (rows := json_solution(lines, "solution")) is not None:
        lines = [string(row, "solution") for row in array(rows, "solution")]
    lines = list(takewhile(lambda line: not tokens.STATUS_LINE.match(line), lines))
    texts = [line.partition("#")[0] for line in lines if not line.lower().startswith("title:")]
    texts = [text for text in texts if text.strip(PADDING) and not tokens.is_prose(text)]
    table = tokens.delimited(texts)
    tokenised = table or [tokens.spaced(text) for text in texts]
    for token in (token for line in tokenised for token in line):
        if not (token.cell or token.is_count or token.is_marker):
            raise InputError(f"{quoted(token.text)} is not a piece, a . or an x")

    grid = [cells for line in tokenised if (cells := [token for token in line if token.cell])]
    if not _fits(grid, puzzle):
        grid = _under_the_counts(tokenised, puzzle, table is not None) or grid
    if not _fits(grid, puzzle):
        widths = " or ".join(map(str, sorted({len(row) for row in grid}))) or "no"
        raise InputError(
            f"the solution has {plural(len(grid), 'row')} of {widths} cells, "
            f"and the puzzle has {puzzle.height} of {puzzle.width}"
        )
    return _track(grid, puzzle)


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
