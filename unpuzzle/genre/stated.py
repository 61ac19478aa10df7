"""The whole `Kind` of a puzzle that is no grid, from a function that states it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.core.kind import Kind
from unpuzzle.core.own import OWN_KINDS
from unpuzzle.drawing.style import Style
from unpuzzle.genre.definition import slips_placed
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning import answers
from unpuzzle.reasoning.check import broken_rule
from unpuzzle.reasoning.formulation import OPTIONS, Formulation
from unpuzzle.text.documents import Document
from unpuzzle.text.fields import required, string
from unpuzzle.text.solutions import json_solution


@dataclass(frozen=True)
class Stated:
    """A puzzle as the text that was given for it."""

    kind: str
    text: str
    name: str = field(default="puzzle", compare=False)


def puzzle(
    summary: str,
    *,
    example: str,
    read: Callable[[str], Any] = str,
    draw: Callable[..., str] | None = None,
) -> Callable[[Callable[[Any, Model], None]], Kind[Stated, Answer]]:
    """Makes a kind of a function that takes what `read` makes of a puzzle's text, and a model.

    `draw` takes the same, and under its word each family of the answer, as `{key: value}`.
    """

    def define(rules: Callable[[Any, Model], None]) -> Kind[Stated, Answer]:
        def parse(document: Document, name: str) -> Stated:
            data = document.data
            text = (
                string(required(data, "text"), "text")
                if data
                else "\n".join(document.lines).strip()
            )
            try:
                read(text)
            except ValueError:
                raise InputError(f"{quoted(text)} cannot be read") from None
            return Stated(rules.__name__, text, name)

        def model_of(stated: Stated) -> Model:
            with slips_placed(rules, f"{stated.kind} fail on {quoted(stated.text)}"):
                rules(read(stated.text), model := Model(stated))
            return model

        def drawing(stated: Stated, answer: Answer | None, style: Style) -> str:
            if answer is None:
                return stated.text
            if draw is None:
                return "\n".join(answers.in_words(model_of(stated), answer))
            return draw(read(stated.text), **answers.by_key(model_of(stated), answer))

        formulation = Formulation[Stated, Answer](
            model_of, lambda _, answer: answer, lambda stated: max(model_of(stated).size, 1)
        )
        OWN_KINDS[rules.__name__] = kind = Kind[Stated, Answer](
            name=rules.__name__,
            summary=summary,
            example=example,
            options=OPTIONS,
            size=formulation.size,
            read=parse,
            to_json=lambda stated: {"id": stated.name, "text": stated.text},
            engines=formulation.engines,
            portfolio=formulation.portfolio,
            solve=formulation.solve,
            check=lambda stated, answer: broken_rule(model_of(stated), answer),
            read_solution=_read_solution,
            draw=drawing,
            solution_json=answers.answer_json,
            archive=answers.ARCHIVE,
            model=model_of,
            cnf=formulation.codec,
        )
        return kind

    return define


def _read_solution(stated: Stated, lines: Sequence[str]) -> Answer:
    if (facts := json_solution(lines, "answer")) is None:
        raise InputError("give the solution as the JSON that --json prints")
    return answers.answer_from_json(facts)
