"""An answer as JSON, as the database keeps it, and as text where nothing says how to draw it."""

from collections.abc import Iterator, Mapping, Set
from typing import Any

from unpuzzle.base.phrases import printable
from unpuzzle.core.parts.archive import Archive
from unpuzzle.core.result import Result
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.modelling.variables import Integers
from unpuzzle.text.fields import array, integer, string


def answer_json(result: Result[Any, Answer]) -> dict[str, Any]:
    first, *others = (sorted(map(list, answer)) for answer in result.solutions)
    return {"answer": first} | ({"alternatives": others} if others else {})


def answer_from_json(facts: object) -> Answer:
    entries = (array(entry, "answer") or [None] for entry in array(facts, "answer"))
    return Answer(
        (string(word, "answer"), *(integer(number, "answer") for number in numbers))
        for word, *numbers in entries
    )


def _dump(puzzle: object, answer: Answer) -> dict[str, Any]:
    return {"steps": sorted(answer)}


def _restore(puzzle: Any, saved: Mapping[str, Any]) -> tuple[Any, Answer]:
    return puzzle, answer_from_json(saved["steps"])


def _steps(puzzle: object, answer: Answer) -> Iterator[Answer]:
    facts = sorted(answer)
    return (Answer(facts[: count + 1]) for count in range(len(facts)))


ARCHIVE = Archive[Any, Answer](_dump, _restore, _steps)


def by_key(model: Model, answer: Set[Name]) -> dict[str, dict[Any, int]]:
    """For each family of the answer, the value of each key that has one."""
    numbers, values = {fact[:-1]: fact[-1] for fact in answer}, dict[str, dict[Any, Any]]()
    for family in model.answer_families:
        stems = dict(zip(family, family.stems, strict=True))
        if isinstance(family, Integers):
            values[family.word] = {key: numbers[s] for key, s in stems.items() if s in numbers}
        else:
            values[family.word] = {key: stem in answer for key, stem in stems.items()}
    return values


def in_words(model: Model, answer: Set[Name]) -> list[str]:
    """A line for each family: its integers' values, or the keys of its true Booleans."""
    lines = []
    for word, values in by_key(model, answer).items():
        if isinstance(model[word], Integers):
            told = (f"{key}={value}" for key, value in values.items())
        else:
            told = (str(key) for key, is_true in values.items() if is_true)
        lines.append(printable(f"{word}: {', '.join(told) or 'none'}"))
    return lines
