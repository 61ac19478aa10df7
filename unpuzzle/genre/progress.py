"""A player's marks: a drawing, a token for each cell, or facts in JSON."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.forms import drawn
from unpuzzle.genre.presenter import OnBoard
from unpuzzle.modelling.cnf import Name, written
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Booleans, Integers
from unpuzzle.reasoning.answers import answer_from_json
from unpuzzle.reasoning.steps.presenter import presenter_of
from unpuzzle.text.fields import array
from unpuzzle.text.lines import lines_of
from unpuzzle.text.solutions import json_solution
from unpuzzle.text.sources import one_source

#: A file, its text, its lines, or its facts.
Written = str | Path | Iterable[Any]


def read_progress(model: Model, progress: Written) -> dict[Name, bool]:
    """Each fact that the player has marked, and whether as true."""
    if not isinstance(progress, str | Path):
        entries = list(progress)
        if entries and all(isinstance(entry, str) for entry in entries):
            return _from_lines(model, list(lines_of("\n".join(entries))))
        return _from_facts(model, entries)
    source = one_source(progress)
    try:
        return _from_lines(model, list(source.lines()))
    except InputError as error:
        raise error.within(source.label) from None


def _from_lines(model: Model, lines: Sequence[str]) -> dict[Name, bool]:
    if (entries := json_solution(lines, "facts", "answer")) is not None:
        return _from_facts(model, array(entries, "facts"))
    if not isinstance(presenter := presenter_of(model), OnBoard):
        raise InputError('give the marks as JSON, such as [["shaded", 0, 3, false]]')
    board, layers = presenter.board, presenter.layers
    scan = drawn.scanned(layers, board, lines)
    marks = {fact: True for layer in layers.answers for fact in layer.scan(scan, board)}
    scan.check_all_claimed("an answer; mark it as `solve hint` does, or give its JSON")
    for layer in layers.answers:
        if isinstance(family := model[layer.word], Booleans):
            crossed = (name for name in family.stems if layer.spot(board, name) in scan.crossed)
            marks = dict.fromkeys(crossed, False) | marks
    return marks


def _from_facts(model: Model, entries: Iterable[Any]) -> dict[Name, bool]:
    """A fact may end in true or false, as a hint's do."""
    marks: dict[Name, bool] = {}
    for entry in entries:
        if not isinstance(entry, list | tuple) or not entry:
            raise InputError(
                f'the progress holds {quoted(entry)}; a mark looks like ["shaded", 0, 3]'
            )
        *parts, value = entry if isinstance(entry[-1], bool) else (*entry, True)
        (fact,) = answer_from_json([parts])
        family = model.families.get(fact[0])
        if model.spelling(fact) is None and not (
            isinstance(family, Integers) and fact[:-1] in family.stems
        ):
            raise InputError(f"{quoted(written(fact))} is no mark that this puzzle can have")
        if marks.setdefault(fact, value) != value:
            raise InputError(f"the progress has {quoted(written(fact))} as both true and false")
    return marks
