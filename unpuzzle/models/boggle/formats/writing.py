"""A puzzle as JSON, a grid or a line."""

from typing import Any

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.models.boggle.formats import rows as text
from unpuzzle.models.boggle.puzzle import BLOCKED, Grid, Puzzle


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    grid, rules = _grid(puzzle), puzzle.rules
    rows = [[None if tile == BLOCKED else tile for tile in row] for row in puzzle.rows]
    extras: dict[str, Any] = {
        "wrap": grid.wrap,
        "no_diagonals": not grid.diagonals,
        "word": rules.word,
    }
    bonuses = [[*grid.place(tile), bonus] for tile, bonus in sorted(puzzle.bonuses.items())]
    extras |= {"game": rules.game, "bonuses": bonuses, "values": dict(rules.values)}
    data = {"id": puzzle.name, "rows": rows, "min_length": rules.min_length}
    return data | {key: value for key, value in extras.items() if value}


def to_text(puzzle: Puzzle) -> str:
    # Without its slashes, a strip would be folded into a board.
    rows = [_in_a_line(puzzle)] if 1 in _grid(puzzle)[:2] else _written_rows(puzzle, " ")
    return "\n".join(
        [f"title: {puzzle.name}", *[f"game: {puzzle.rules.game}"] * bool(puzzle.rules.game), *rows]
    )


def to_line(puzzle: Puzzle) -> str:
    if puzzle.rules.game and not puzzle.bonuses:
        raise InputError("a line cannot name a game; the grid and JSON can")
    return _in_a_line(puzzle)


def _grid(puzzle: Puzzle) -> Grid:
    if not isinstance(puzzle.shape, Grid):
        raise UsageError("a board made from a graph can be written only as GraphML")
    return puzzle.shape


def _in_a_line(puzzle: Puzzle) -> str:
    rows = _written_rows(puzzle, "" if isinstance(puzzle.tiles, str) else " ")
    return "/".join(rows) + "/" * (len(rows) == 1)


def _written_rows(puzzle: Puzzle, separator: str) -> list[str]:
    grid, rules = _grid(puzzle), puzzle.rules
    if (
        rules.min_length != rules.scoring.min_length
        or rules.values
        or grid.wrap
        or not grid.diagonals
    ):
        raise InputError(
            "only JSON holds a minimum length, letter values, wrapping or a lack of diagonals"
        )
    if max(map(len, puzzle.tiles)) > text.MAX_TILE:
        raise InputError(f"only JSON holds tiles of more than {text.MAX_TILE} letters")
    # The comma keeps a lone tile of several letters from being read as several tiles.
    lone = "," * (grid.width == 1 and bool(separator))
    return [separator.join(row) + lone for row in puzzle.marked_rows]
