"""The whole `Kind` of a genre, from its layers and its rules."""

import inspect
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from unpuzzle.base.errors import UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.forms import files, typed
from unpuzzle.boards.layers import AnswerLayer, ClueLayer, Layers
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.own import OWN_KINDS
from unpuzzle.core.parts.advisor import Advisor
from unpuzzle.core.parts.pictures import Pictures
from unpuzzle.core.parts.setter import Setter
from unpuzzle.genre import reading, showing
from unpuzzle.genre.definition import Fill, Genre
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning import answers
from unpuzzle.reasoning.formulation import OPTIONS, Formulation


def genre(
    summary: str,
    *,
    clues: ClueLayer | Sequence[ClueLayer],
    answer: AnswerLayer | Sequence[AnswerLayer],
    example: str,
    aliases: Sequence[str] = (),
    link: Sequence[str] = (),
    link_flags: str = "",
    fill: Fill | None = None,
) -> Callable[[Callable[..., None]], Kind[Board, Answer]]:
    """Makes a kind of a function that states the rules. Its name is the kind's.

    The function takes the board, the model, and the variables of each answer layer. Its docstring
    tells a player the rules.
    """
    layers = Layers(_listed(clues, ClueLayer, "clues"), _listed(answer, AnswerLayer, "answer"))

    def define(rules: Callable[..., None]) -> Kind[Board, Answer]:
        prose = " ".join((inspect.getdoc(rules) or "").split())
        defined = Genre(rules.__name__, summary, example, layers, rules, prose, aliases, link, fill)
        defined.link_flags = link_flags
        kind = kind_of(defined)
        if not rules.__module__.startswith("unpuzzle."):
            OWN_KINDS[kind.name] = kind
        return kind

    return define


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
    first = genre.layers.clues[0]
    can_generate = isinstance(first, CellClues) and (first.stands_alone or genre.fill)
    return Kind[Board, Answer](
        name=genre.name,
        aliases=[name for name in other_names if name != genre.name],
        summary=genre.summary,
        example=genre.example,
        help=genre.prose,
        options=OPTIONS,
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
        archive=answers.ARCHIVE,
        advisor=Advisor(
            hints=partial(showing.hints, genre), explain=partial(showing.explain, genre)
        ),
        setter=Setter(partial(Lazy("unpuzzle.genre.generate:generate"), genre))
        if can_generate
        else None,
        model=genre.model,
        cnf=formulation.codec,
    )
