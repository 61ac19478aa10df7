"""A `Model` as a puzzle in its own right, so that every call takes one whose rules were changed.

Its solutions are held against the model as it is now, and shown as its puzzle's kind shows them.
"""

from collections.abc import Set
from dataclasses import replace
from typing import Any, NoReturn

from unpuzzle.base.errors import InputError
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.parts.advisor import Advisor
from unpuzzle.core.parts.pictures import Pictures
from unpuzzle.core.result import Result
from unpuzzle.drawing.scene import Label, Scene
from unpuzzle.drawing.style import Style
from unpuzzle.modelling.cnf import Name, written
from unpuzzle.modelling.model import Answer, Model
from unpuzzle.models import registry
from unpuzzle.reasoning.formulation import OPTIONS, Formulation, answer_json

_FORMULATION = Formulation[Model, Answer](
    lambda model: model, lambda _, true: frozenset(true), lambda model: max(model.size, 1)
)


def _as_its_puzzles(model: Model, answer: Set[Name] | None) -> tuple[Kind[Any, Any], Any]:
    kind = registry.find(model.puzzle.kind)
    assert kind.cnf
    return kind, None if answer is None else kind.cnf.decode(model.puzzle, answer)


def _draw(model: Model, answer: Answer | None, style: Style) -> str:
    if model.puzzle is None:
        return " ".join(map(written, sorted(answer or ())))
    kind, solution = _as_its_puzzles(model, answer)
    return kind.draw(model.puzzle, solution, style)


def _draw_result(result: Result[Model, Answer], style: Style) -> str:
    return style.beside([_draw(result.puzzle, a, style) for a in result.solutions or [None]])


def _picture(model: Model, answer: Answer | None) -> Scene:
    if model.puzzle is not None:
        kind, solution = _as_its_puzzles(model, answer)
        if kind.pictures:
            return kind.pictures.scene(model.puzzle, solution)
    names = sorted(answer or ())
    labels = [Label((3, 0.5 * row), written(name), 0.35) for row, name in enumerate(names, 1)]
    return Scene(model.name, 6, 0.5 * len(names) + 0.5, [*labels])


def _read(*_: Any) -> NoReturn:
    raise InputError("a model is not kept in a file; give the values to `to_cnf(model).decode`")


KIND = Kind[Model, Answer](
    name=Model.kind,
    summary="A model, as it is.",
    example="",
    options=OPTIONS,
    size=_FORMULATION.size,
    read=_read,
    to_json=lambda model: {"id": model.name, "rules": model.rules},
    engines={
        name: replace(engine, warm_up=lambda model: None)
        for name, engine in _FORMULATION.engines.items()
    },
    portfolio=_FORMULATION.portfolio,
    solve=_FORMULATION.solve,
    check=Lazy("unpuzzle.reasoning.check:broken_rule"),
    draw=_draw,
    draw_result=_draw_result,
    solution_json=answer_json,
    pictures=Pictures(_picture),
    advisor=Advisor(
        hints=Lazy("unpuzzle.reasoning.advice:hints"),
        explain=Lazy("unpuzzle.reasoning.advice:explain"),
    ),
    model=Model.copy,
    cnf=_FORMULATION.codec,
)
