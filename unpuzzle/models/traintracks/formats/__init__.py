"""The forms in which a Train Tracks puzzle is written, told apart by their content."""

import re
from itertools import dropwhile, groupby, takewhile

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.traintracks.formats import colon, grid, objects, tatham, times, tokens
from unpuzzle.models.traintracks.puzzle import Puzzle
from unpuzzle.text.blocks import Rows, cut_at, starts_after_gaps
from unpuzzle.text.documents import SEPARATOR, STATUS_LINE, Document, Syntax
from unpuzzle.text.table import PADDING
from unpuzzle.text.tatham import ONE_LINE, SAVE_LINE, game_id

_DATE_OR_SIZE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}|\d+ ?[x×] ?\d+")


def _is_title(line: str) -> bool:
    return bool(tokens.is_prose(line) or _DATE_OR_SIZE.fullmatch(line)) and not SAVE_LINE.match(
        line
    )


def _is_whole(rows: Rows) -> bool:
    try:
        return bool(grid.read(list(dropwhile(lambda row: tokens.is_prose(row[1]), rows)), ""))
    except InputError:
        return False


def _divided(document: Document) -> Document | None:
    """Whole grids with only blank lines between them are so many puzzles."""
    runs = [
        list(run)
        for _, run in groupby(document.enumerated(), lambda row: not row[1].strip(PADDING))
    ]
    grids = [run for run in runs if grid.has_column_counts(run)]
    if len(grids) < 2 or document.is_printed_result:
        return None
    # One grid may have its counts both above and below a stray blank line.
    if not any(map(_is_whole, grids)):
        return None
    gaps = {run[-1][0] + 1 for run in grids[:-1]}
    return document._replace(
        lines=[SEPARATOR if n in gaps else t for n, t in document.enumerated()]
    )


FORMS = "grid", "json", "madness", "tatham", "times", "top-down", "colon"
SYNTAX = Syntax(
    re.compile("|".join(start.pattern for start in (times.START, colon.START, ONE_LINE))),
    _is_title,
    divide=_divided,
)


def read(document: Document, name: str) -> Puzzle:
    if document.data is not None:
        return objects.read(document.data, name)
    first, form = document.lines[0], document.form
    if form in (None, "tatham") and (game := game_id(document.lines, "Tracks")):
        return tatham.read(game, name)
    if form in (None, "times", "top-down") and times.START.match(first):
        return times.read(first, name, form)
    if form in (None, "colon") and colon.START.match(first):
        return colon.read(first, name)
    if form not in (None, "grid", "json"):
        raise InputError(f"{quoted(first.strip())} is not in the form {form}, which --from names")
    return grid.read(
        _first_grid(document) if document.is_printed_result else document.numbered(), name
    )


def _first_grid(document: Document) -> Rows:
    """`solve` prints the puzzle first, with any solutions beside and below it."""
    rows = list(
        takewhile(lambda row: row[1] and not STATUS_LINE.match(row[1]), document.enumerated())
    )
    return cut_at(rows, starts_after_gaps(rows, 5))[0] if rows else document.numbered()
