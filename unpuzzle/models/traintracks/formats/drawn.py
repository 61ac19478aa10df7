"""A setter's own track: a grid of pieces and dots, with no counts."""

from collections.abc import Iterable
from pathlib import Path

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural
from unpuzzle.boards.lattice import Cell
from unpuzzle.models.traintracks.check import broken_rule
from unpuzzle.models.traintracks.formats import filled, tokens
from unpuzzle.models.traintracks.formats.filled import Grid
from unpuzzle.models.traintracks.formats.tokens import TRACK, UNKNOWN, Token
from unpuzzle.models.traintracks.puzzle import GLYPHS, End, Piece, Puzzle, Track, beyond, exits
from unpuzzle.text.fields import array, string
from unpuzzle.text.lines import lines_of
from unpuzzle.text.solutions import json_solution, solution_lines
from unpuzzle.text.sources import one_source


def read(written: str | Path | Iterable[str]) -> tuple[Track, tuple[End, ...]]:
    """`written` is a file, its text or its lines. The ends are where the track leaves the grid."""
    if not isinstance(written, str | Path):
        return _read(list(lines_of("\n".join(written))))
    source = one_source(written)
    try:
        return _read(list(source.lines()))
    except InputError as error:
        raise error.within(source.label) from None


def _read(lines: list[str]) -> tuple[Track, tuple[End, ...]]:
    if (rows := json_solution(lines, "solution")) is not None:
        lines = [string(row, "solution") for row in array(rows, "solution")]
    numbered = {n: text for n, text in solution_lines(lines) if not tokens.is_prose(text)}
    grid = _cells(
        *filled.tokenised(numbered, lambda token: token.cell and not token.is_only_progress)
    )
    track = Track(len(grid[0]), len(grid), _pieces(grid))
    ends = exits(track.pieces, track.width, track.height)
    if len(ends) != 2:
        where = f", at {' and at '.join(map(str, ends[:4]))}" * bool(ends)
        raise InputError(
            f"a track leaves the grid twice, and this does {plural(len(ends), 'time')}{where}"
        )
    puzzle = Puzzle((None,) * track.width, (None,) * track.height, tuple(ends))
    if broken := broken_rule(puzzle, track):
        raise InputError(broken)
    return track, puzzle.ends


def _cells(lines: Grid, is_a_table: bool) -> Grid:
    rows = [cells for line in lines if (cells := [token for token in line if token.cell])]
    if not rows:
        raise InputError("there is no track here; draw one with ━┃┏┓┗┛ or -|+, and . for no piece")
    first, last = (pick(token.place for row in rows for token in row) for pick in (min, max))
    if is_a_table:
        placed = ({token.place: token for token in row} for row in rows)
        return [[row.get(n, Token(UNKNOWN, n)) for n in range(first, last + 1)] for row in placed]
    # As `solve` prints it, a cell is every other character, and track may run on between them.
    between = [token.cell for row in rows for token in row if (token.place - first) % 2]
    if len({len(row) for row in rows}) > 1 and set(between) == {"EW"}:
        rows = [[token for token in row if not (token.place - first) % 2] for row in rows]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            cause = f"row {number} has {plural(len(row), 'cell')}, and row 1 has {len(rows[0])}"
            raise InputError(f"{cause}; write . for each cell with no piece")
    return rows


def _pieces(grid: Grid) -> dict[Cell, Piece]:
    meanings = {
        (r, c): token.cell or "" for r, row in enumerate(grid) for c, token in enumerate(row)
    }
    pieces: dict[Cell, Piece] = {}

    def way(cell: Cell, back: str, on: str) -> str:
        """A + is a corner. What lies before it says how it turns, or else what follows."""
        if beyond(cell, back) in meanings:
            return back if on in pieces.get(beyond(cell, back), "") else on
        following = meanings.get(beyond(cell, on), "")
        return on if following == TRACK or (following in GLYPHS and back in following) else back

    for cell, meaning in meanings.items():
        if meaning == TRACK:
            pieces[cell] = way(cell, "N", "S") + way(cell, "W", "E")
        elif meaning in GLYPHS:
            pieces[cell] = meaning
    return pieces
