"""A genre's puzzle from a link, a drawing, typed tokens or JSON, and a person's answer to it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import drawn, puzzlink, typed
from unpuzzle.genre.definition import Genre
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.answers import answer_from_json
from unpuzzle.text.documents import Document, Syntax
from unpuzzle.text.fields import string
from unpuzzle.text.solutions import json_solution

_REMARK = re.compile(r"(^|\s)(#+ ([A-Za-z] )?[A-Za-z]{2}|//).*")
_NO_COMMENT = re.compile(r'"|title\s*:', re.I)
_ROWS_ON_A_LINE = r"[^/:|│┃]+/"


def syntax(genre: Genre) -> Syntax:
    form = genre.layers.form
    one_line = [puzzlink.ADDRESS.pattern, *[_ROWS_ON_A_LINE] * (not form.uses_slash)]
    pattern = re.compile("|".join(one_line), re.I)
    uncommented = _without_remarks if form.uses_hash else iter
    return Syntax(
        pattern,
        comments=not form.uses_hash,
        dash_rows=True,
        empty_rows=True,
        uncommented=uncommented,
    )


def _without_remarks(lines: Iterable[str]) -> Iterator[str]:
    """Where # is a cell too, it starts a comment only if a word follows."""
    for line in lines:
        has_remark = _REMARK.search(line) and not _NO_COMMENT.search(line)
        yield _REMARK.sub("", line) if has_remark else line


def read(genre: Genre, document: Document, name: str) -> Board:
    bare, lines = genre.bare(name), document.lines
    if document.data is not None and "url" in document.data:
        return _from_link(genre, bare, string(document.data["url"], "url"))
    if len(lines) == 1 and puzzlink.ADDRESS.match(lines[0].strip()):
        return _from_link(genre, bare, lines[0])
    layers = genre.layers_of_any()
    if drawn.is_drawing(lines, layers.form):
        return drawn.read_board(layers, bare, lines)
    return typed.read(genre.layers, bare, document)


def _from_link(genre: Genre, bare: Board, address: str) -> Board:
    if not puzzlink.ADDRESS.match(address.strip()):
        raise InputError(f"{quoted(address)} is no puzz.link address")
    if (link := puzzlink.Link.of(address)).type not in genre.link:
        raise InputError(f"this is a link to {quoted(link.type)}, which {genre.name} does not read")
    return puzzlink.read(genre.layers, bare, link)


def to_link(genre: Genre, board: Board) -> str:
    return puzzlink.write(genre.layers, genre.link, board)


def read_solution(genre: Genre, board: Board, lines: Sequence[str]) -> Answer:
    if (facts := json_solution(lines, "answer")) is not None:
        return answer_from_json(facts)
    return Answer(drawn.read_answer(genre.layers_of(board), board, lines))
