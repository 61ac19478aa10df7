"""A genre's puzzle in whichever form it comes, and a person's answer to it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import dotted, drawn, files, non, puzzlink, squares, typed
from unpuzzle.boards.forms.tatham import GAMES
from unpuzzle.boards.layers import Layers
from unpuzzle.boards.text.padding import trimmed_to
from unpuzzle.boards.text.sections import check_length
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.parts.formats import Formats
from unpuzzle.genre.definition import Genre
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.answers import answer_from_json
from unpuzzle.text import links, tatham
from unpuzzle.text.documents import Document, documents
from unpuzzle.text.solutions import json_solution

_GAMES = "unpuzzle.boards.forms.tatham.games"


def game_of(genre: Genre) -> str | None:
    """Tatham's name for it. Someone's own genre of the same name may have other layers."""
    return GAMES.get(genre.name) if genre.rules.__module__.startswith("unpuzzle.") else None


def formats(genre: Genre) -> Formats[Board]:
    writers = {"grid": partial(typed.to_text, genre.layers)}
    if genre.link:
        writers["url"] = partial(puzzlink.write, genre.layers, genre.link)
    if game_of(genre):
        writers["tatham"] = partial(Lazy(f"{_GAMES}:write"), genre.layers)
    return Formats(names=[*dict.fromkeys(["grid", "json", *writers])], writers=writers)


def read(genre: Genre, document: Document, name: str) -> Board:
    bare = genre.bare(name)
    if document.data is not None and typed.has_clues(genre.layers, document.data):
        return typed.read(genre.layers, bare, document)
    address, shared = links.address_in(document), tatham.shared_in(document)
    form = "tatham" if shared else "url" if address else "grid"
    if document.form not in (None, "json", form):
        raise InputError(f"this is not in the form {document.form}, which --from names")
    if shared:
        if not game_of(genre):
            raise InputError(f"this is one of Tatham's game IDs, and he has no {genre.name}")
        board: Board = Lazy(f"{_GAMES}:read")(genre.layers, bare, shared)
        return board
    if address:
        return _from_link(genre, bare, links.Link.of(address))
    if document.data is not None:
        if "url" in document.data:
            raise InputError(f"the url, {quoted(document.data['url'])}, is no link to a puzzle")
        return typed.read(genre.layers, bare, document)
    return _from_text(genre, bare, document)


def _from_link(genre: Genre, bare: Board, link: links.Link) -> Board:
    if link.game not in genre.link:
        raise InputError(f"this is a link to {quoted(link.game)}, which {genre.name} does not read")
    if link.undecoded:  # The two differ in length, so at most one fills the grid.
        with suppress(InputError):
            return _from_link(genre, bare, links.Link(False, link.game, link.undecoded))
    return puzzlink.read(genre.layers, bare, puzzlink.Link.of(link.rest), genre.link_flags)


def _from_text(genre: Genre, bare: Board, document: Document) -> Board:
    layers, lines = genre.layers_of_any(), document.lines
    check_length(lines)
    if layers.form.is_dotted and not drawn.is_drawing(lines, layers.form):
        lines = dotted.respaced(lines) or lines
    if drawn.is_drawing(lines, layers.form):
        try:
            return drawn.read_board(layers, bare, lines)
        except InputError:
            if not (board := _from_a_square(genre, bare, document)):
                raise
            return board
    if non.suits(layers):
        return non.read(layers, bare, document.enumerated())
    return _from_a_square(genre, bare, document) or typed.read(genre.layers, bare, document)


def _from_a_square(genre: Genre, bare: Board, document: Document) -> Board | None:
    notes: list[str] = []
    if squares.suits(genre.layers) and (lines := squares.as_typed(document.enumerated(), notes)):
        return typed.read_lines(genre.layers, replace(bare, remarks=(*notes,)), lines)
    return None


def read_solution(genre: Genre, board: Board, lines: Sequence[str]) -> Answer:
    if (facts := json_solution(lines, "answer")) is not None:
        return answer_from_json(facts)
    layers, errors = genre.layers_of(board), []
    for reading in _readings(layers, board, lines):
        try:
            return Answer(drawn.read_answer(layers, board, reading))
        except InputError as error:
            errors.append(error)
    raise errors[0]


def _readings(layers: Layers, board: Board, lines: Sequence[str]) -> Iterator[Sequence[str]]:
    """As it is, and then without what may stand round a puzzle, in the forms that one may have."""
    yield lines
    found = list(documents(lines, replace(files.syntax(layers), one_line=None)))
    if len(found) != 1 or not isinstance(document := found[0], Document) or not document.lines:
        return
    yield document.lines
    if layers.form.is_dotted:
        rewritten = dotted.respaced(document.lines)
    elif squares.suits(layers):
        rewritten = [text for _, text in squares.as_typed(document.enumerated(), []) or ()]
    else:
        trimmed = trimmed_to(document.enumerated(), board.height, board.width)
        rewritten = [text for _, text in trimmed]
    if rewritten:
        yield rewritten
