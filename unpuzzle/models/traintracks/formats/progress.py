"""Reads a player's marks: a grid, a list of marks, a saved game or a picture."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from unpuzzle import vision
from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.lattice import Cell, place
from unpuzzle.models.traintracks.formats import filled, tatham, tokens
from unpuzzle.models.traintracks.formats.tokens import EMPTY, TRACK, UNKNOWN
from unpuzzle.models.traintracks.progress import SYMBOLS, UNSHAPED, Progress
from unpuzzle.models.traintracks.puzzle import SIDES, Puzzle, piece_of
from unpuzzle.text.documents import passed_over
from unpuzzle.text.fields import array, integer, string
from unpuzzle.text.lines import lines_of
from unpuzzle.text.solutions import json_solution, solution_lines
from unpuzzle.text.sources import one_source
from unpuzzle.text.tatham import game_id

Written = str | Path | Iterable[Any]

_ANOTHER = "it is of another puzzle"


def with_progress(
    puzzle: Puzzle, written: Written, read_picture: Callable[[bytes, str], Puzzle]
) -> tuple[Puzzle, Sequence[str]]:
    """The puzzle carrying these marks, and what the user should know of how they were read.

    `written` is a file, its text, its lines, or `[row, column, mark]` for each mark.
    """
    if not isinstance(written, str | Path):
        return _from_entries(puzzle, list(written))
    source = one_source(written)
    try:
        if (picture := source.picture()) is None:
            return _from_lines(puzzle, list(source.lines()))
        vision.check_installed()
        return _from_a_game(puzzle, read_picture(picture, puzzle.name))
    except InputError as error:
        raise error.within(source.label) from None


def _from_entries(puzzle: Puzzle, entries: list[Any]) -> tuple[Puzzle, Sequence[str]]:
    if entries and all(isinstance(entry, str) for entry in entries):
        return _from_lines(puzzle, list(lines_of("\n".join(entries))))
    marks: dict[Cell, str] = {}
    for entry in entries:
        if not isinstance(entry, list | tuple) or len(entry) != 3:
            raise InputError(f'the progress holds {quoted(entry)}; a mark looks like [0, 3, "EW"]')
        row, col, text = entry
        cell, mark = (integer(row, "progress"), integer(col, "progress")), _mark(text)
        if cell not in puzzle:
            raise InputError(f"{place(cell)} is outside the {puzzle.width}x{puzzle.height} grid")
        if marks.setdefault(cell, mark) != mark:
            raise InputError(f"the progress has two marks at {place(cell)}")
    return replace(puzzle, progress=marks), ()


def _mark(value: object) -> str:
    if (text := string(value, "progress")) in UNSHAPED:
        return text
    if set(text) <= set(SIDES) and piece_of(text) in SYMBOLS:
        return piece_of(text)
    raise InputError(f'{quoted(text)} is no mark; use compass letters, "track" or "empty"')


def _from_lines(puzzle: Puzzle, lines: list[str]) -> tuple[Puzzle, Sequence[str]]:
    if lines and (game := game_id(lines, "Tracks")):
        return _from_a_game(puzzle, tatham.read(game, puzzle.name))
    if (entries := json_solution(lines, "progress")) is not None:
        return _from_entries(puzzle, array(entries, "progress"))
    rows = list(solution_lines(lines))
    numbered = {number: text for number, text in rows if not tokens.is_prose(text)}
    written, is_table = filled.tokenised(numbered, lambda token: token.cell)
    words = [row for row in rows if row[0] not in numbered]
    grid = filled.cells(written, is_table, puzzle, "progress", words)
    _check_counts(puzzle, dict(zip(numbered, written, strict=True)))
    meanings = {(r, c): token.cell for r, row in enumerate(grid) for c, token in enumerate(row)}
    names = {EMPTY: "empty", TRACK: "track"}
    marks = {cell: names.get(m, m) for cell, m in meanings.items() if m and m != UNKNOWN}
    return replace(puzzle, progress=marks), passed_over(words)


def _check_counts(puzzle: Puzzle, lines: dict[int, list[tokens.Token]]) -> None:
    """Each line's counts, if it has any, are those of the columns or of its row."""
    cols, rows = (["?" if n is None else str(n) for n in c] for c in (puzzle.cols, puzzle.rows))
    for number, line in lines.items():
        counts = [token.text for token in line if token.is_count]
        has_cells = any(token.cell for token in line)
        if not has_cells and "".join(counts) in ("", "".join(cols)):
            continue
        if not rows or set(counts) - {rows.pop(0)}:
            raise InputError(f"{_ANOTHER}: the counts on this line differ", number)


def _from_a_game(puzzle: Puzzle, game: Puzzle) -> tuple[Puzzle, Sequence[str]]:
    if (game.cols, game.rows) != (puzzle.cols, puzzle.rows):
        raise InputError(f"{_ANOTHER}: the counts differ")
    marks: Progress = game.marks | {**game.progress}
    return replace(puzzle, progress=marks, photo=game.photo), game.notes
