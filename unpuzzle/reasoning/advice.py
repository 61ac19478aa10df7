"""Hints and explanations for any model, in terms of its clues."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from functools import partial
from typing import Any

from unpuzzle.base.phrases import listed
from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import Status, checked
from unpuzzle.core.run import Run
from unpuzzle.drawing.style import Style
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Booleans
from unpuzzle.reasoning.check import broken_rule
from unpuzzle.reasoning.clues import ClueSolver, minimal_conflict
from unpuzzle.reasoning.search import at_its_best

#: Draws what is known, with these clues marked.
Sketch = Callable[[Mapping[Name, bool], Sequence[Any], Style], str]

#: How many forced variables to compare, and the conflicts allowed for each. What follows almost at
#: once is looked for first, since a person can follow it too.
_EFFORTS = (200, 2), (12, 50), (6, None)


def _plainly(model: Model, fact: Name, value: bool) -> str:
    if isinstance(family := model[fact[0]], Booleans):
        return f"{family.label(fact)} is {str(value).lower()}"
    return f"{family.label(fact[:-1])} is {fact[-1]}"


def hints(
    model: Model,
    run: Run,
    say: Callable[[Name, bool], str] | None = None,
    sketch: Sketch | None = None,
    printed: Set[Name] = frozenset(),
) -> Iterator[Advice]:
    """One forced variable after another. Each hint takes the earlier ones as known.

    What is `printed` in the puzzle is no news.
    """
    model, known = at_its_best(model, run), dict[Name, bool]()
    say = say or partial(_plainly, model)
    with ClueSolver(model, run) as solver:
        if (true := solver.keeping(model.clues)) is None:
            advice = explain(model, run, sketch)
            reason = f"It has no solution. {advice.reason}"
            yield Advice(reason, {"facts": [], **advice.data}, Status.UNSOLVABLE, advice.drawing)
            return
        answer = checked(broken_rule, model, model.answer(true), "sat")
        # Something to write in is a better hint than something to rule out.
        unknown = {fact: model.spelling(fact) or [] for fact in sorted(answer - printed)}
        given = {fact[:-1] for fact in printed}
        for family in model.answer_families:
            if isinstance(family, Booleans):
                unknown |= {
                    name: [-v]
                    for name, v in family.named()
                    if v not in true and name[:-1] not in given
                }
        while unknown:
            tries = (solver.forced(unknown.items(), *effort) for effort in _EFFORTS)
            if (found := next(filter(None, tries), None)) is None:
                reason = "Nothing more is forced: from here the puzzle has several solutions."
                yield Advice(reason, {"facts": []}, Status.UNSOLVABLE)
                return
            name, clues = found
            causes = listed([*map(model.describe, clues), *["what is known"] * bool(known)])
            reason = f"From {causes or 'the rules'}, it follows that {say(name, name in answer)}."
            known[name] = name in answer
            solver.cnf.clauses += zip(unknown.pop(name))
            data = {"facts": [[*name, known[name]]], "clues": list(map(_as_json, clues))}
            yield Advice(reason, data, drawing=sketch and partial(sketch, dict(known), clues))
    yield Advice("It is complete.", {"facts": []})


def explain(model: Model, run: Run, sketch: Sketch | None = None) -> Advice:
    conflict, minimal = minimal_conflict(model, run)
    data = {"conflict": list(map(_as_json, conflict)), "minimal": minimal}
    if not conflict:
        reason = (
            "The rules cannot be kept on this board."
            if minimal
            else "Time ran out before a conflict was found."
        )
        return Advice(reason, data)
    drawing = sketch and partial(sketch, {}, conflict)
    return Advice(conflict_in_words(model, conflict, minimal, bool(sketch)), data, drawing=drawing)


def conflict_in_words(model: Model, conflict: list[Any], minimal: bool, marked: bool) -> str:
    which = "The clues marked *" if marked else "These clues"
    least = ", and none of them can be left out" if minimal else ""
    return f"{which} conflict{least}: {listed(map(model.describe, conflict))}."


def _as_json(clue: Any) -> Any:
    if isinstance(clue, tuple):
        return list(map(_as_json, clue))
    return clue if isinstance(clue, int | str) else str(clue)
