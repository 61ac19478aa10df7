"""The whole `Kind` of a genre, from its layers and its rules."""

import inspect
import json
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import Any

from unpuzzle.base.errors import UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import files, typed
from unpuzzle.boards.layers import AnswerLayer, ClueLayer, Layers
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.own import OWN_KINDS
from unpuzzle.core.parts.advisor import Advisor
from unpuzzle.core.parts.page import Page
from unpuzzle.core.parts.pictures import Pictures
from unpuzzle.core.parts.setter import Setter
from unpuzzle.genre import photo, reading, showing
from unpuzzle.genre.definition import Genre
from unpuzzle.genre.recipe import Recipe
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning import answers
from unpuzzle.reasoning.formulation import GRADES, HINT_OPTIONS, OPTIONS, Formulation
from unpuzzle.text.documents import Document, documents

_BUILT_IN = "unpuzzle.models.genres"
_GENRES: dict[object, Genre] = {}


def genre(
    summary: str,
    *,
    clues: ClueLayer | Sequence[ClueLayer],
    answer: AnswerLayer | Sequence[AnswerLayer],
    example: str,
    aliases: Sequence[str] = (),
    link: Sequence[str] = (),
    link_flags: str = "",
    recipe: Recipe | Callable[[], Recipe] | None = None,
) -> Callable[[Callable[..., None]], Kind[Board, Answer]]:
    """Makes a kind of a function that states the rules. Its name is the kind's.

    The function takes the board, the model, and the variables of each answer layer. Its docstring
    tells a player the rules.
    """
    layers = Layers(_listed(clues, ClueLayer, "clues"), _listed(answer, AnswerLayer, "answer"))

    def define(rules: Callable[..., None]) -> Kind[Board, Answer]:
        prose = " ".join((inspect.getdoc(rules) or "").split())
        defined = Genre(rules.__name__, summary, example, layers, rules, prose, aliases, link)
        defined.link_flags, defined.setting = link_flags, recipe or Recipe()
        return _registered(defined, rules)

    return define


def variant(
    base: str | Kind[Board, Answer],
    summary: str,
    *,
    example: str | None = None,
    recipe: Recipe | None = None,
) -> Callable[[Callable[..., None]], Kind[Board, Answer]]:
    """Makes a kind of a function that adds rules to a genre, or drops some of its own.

    The function is like the genre's, and is called after it. A link would lose the change, so a
    variant has none.
    """
    if isinstance(base, str) and base not in OWN_KINDS and find_spec(f"{_BUILT_IN}.{base}"):
        base = resolve_name(f"{_BUILT_IN}.{base}:{base}")
    if (plain := _GENRES.get(OWN_KINDS.get(base) if isinstance(base, str) else base)) is None:
        raise UsageError(f"a variant needs a genre to start from, and {base!r} is none")

    def define(more: Callable[..., None]) -> Kind[Board, Answer]:
        @wraps(more)
        def rules(*arguments: Any) -> None:
            plain.rules(*arguments)
            more(*arguments)

        prose = " ".join([plain.prose, *(inspect.getdoc(more) or "").split()])
        sample = example or json.dumps(typed.to_json(plain.layers, _example_of(plain)))
        own = Genre(more.__name__, summary, sample, plain.layers, rules, prose * bool(more.__doc__))
        own.setting = recipe or plain.setting
        return _registered(own, more)

    return define


def _example_of(genre: Genre) -> Board:
    (document,) = documents(genre.example.splitlines(), files.syntax(genre.layers))
    assert isinstance(document, Document)
    return reading.read(genre, document, "example")


def _registered(genre: Genre, rules: Callable[..., None]) -> Kind[Board, Answer]:
    _GENRES[kind := kind_of(genre)] = genre
    if not rules.__module__.startswith(_BUILT_IN):
        OWN_KINDS[kind.name] = kind
    return kind


def _listed(layers: Any, wanted: type, what: str) -> list[Any]:
    listed = list(layers) if isinstance(layers, Sequence) else [layers]
    if not listed or not all(isinstance(layer, wanted) for layer in listed):
        example = "kit.Numbers()" if wanted is ClueLayer else "kit.Shading()"
        raise UsageError(
            f"`{what}` takes a layer of that sort, such as {example}, or a list of them"
        )
    return listed


def kind_of(genre: Genre) -> Kind[Board, Answer]:
    formulation = Formulation[Board, Answer](
        genre.model, lambda _, answer: answer, lambda board: board.height * board.width, first="sat"
    )
    other_names = dict.fromkeys([*genre.aliases, *genre.link])
    return Kind[Board, Answer](
        name=genre.name,
        aliases=[name for name in other_names if name != genre.name],
        summary=genre.summary,
        example=genre.example,
        help=genre.prose,
        options=[*OPTIONS, *HINT_OPTIONS],
        size=formulation.size,
        syntax=files.syntax(genre.layers),
        read=partial(reading.read, genre),
        to_json=partial(typed.to_json, genre.layers),
        formats=reading.formats(genre),
        engines=formulation.engines,
        portfolio=formulation.portfolio,
        solve=formulation.solve,
        check=genre.check,
        read_solution=partial(reading.read_solution, genre),
        draw=partial(showing.draw, genre),
        draw_result=partial(showing.draw_result, genre),
        solution_json=answers.answer_json,
        pictures=Pictures(partial(showing.scene, genre), in_print=partial(showing.in_print, genre)),
        photos=photo.reader_of(genre),
        archive=answers.ARCHIVE,
        advisor=_advisor(genre),
        setter=Setter(partial(Lazy("unpuzzle.genre.setting.generate:generate"), genre)),
        page=Page(player=partial(Lazy("unpuzzle.genre.playing.player:BoardPlayer"), genre)),
        model=genre.model,
        cnf=formulation.codec,
    )


def _advisor(genre: Genre) -> Advisor[Board]:
    hints, explain, grade = (
        partial(Lazy(f"unpuzzle.genre.advising:{name}"), genre)
        for name in ("hints", "explain", "grade")
    )
    return Advisor(hints=hints, pictures_hints=True, explain=explain, grade=grade, grades=GRADES)
