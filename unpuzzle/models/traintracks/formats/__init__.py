"""The forms in which a Train Tracks puzzle is written, told apart by their content."""

import re

from unpuzzle.models.traintracks.formats import grid, objects, tatham, times, tokens
from unpuzzle.models.traintracks.puzzle import Puzzle
from unpuzzle.text.documents import Document, Syntax
from unpuzzle.text.tatham import ONE_LINE, SAVE_LINE, game_id

_DATE_OR_SIZE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d{2,4}|\d+ ?[x×] ?\d+")


def _is_title(line: str) -> bool:
    return bool(tokens.is_prose(line) or _DATE_OR_SIZE.fullmatch(line)) and not SAVE_LINE.match(
        line
    )


SYNTAX = Syntax(re.compile(f"{times.START.pattern}|{ONE_LINE.pattern}"), _is_title)


def read(document: Document, name: str) -> Puzzle:
    if document.data is not None:
        return objects.read(document.data, name)
    if game := game_id(document.lines, "Tracks"):
        return tatham.read(game, name)
    if times.START.match(document.lines[0]):
        return times.read(document.lines[0], name)
    return grid.read(document.numbered(), name)
