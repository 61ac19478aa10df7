"""Judges an answer by evaluating what each constraint means, in time linear in the model."""

from collections import Counter
from collections.abc import Callable, Set
from itertools import filterfalse, islice

from unpuzzle.modelling.cnf import Name, written
from unpuzzle.modelling.constraints.base import Constraint, Defining
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer, Values
from unpuzzle.modelling.variables import Integers

#: The place on the page of an answer variable, if it has one.
Where = Callable[[Name], str | None]

_PLACES_NAMED = 4


def broken_rule(model: Model, answer: Set[Name], where: Where = lambda name: None) -> str | None:
    if fault := _misspelt(model, answer, where):
        return fault
    value, broken = evaluated(model, answer)
    if broken is None:
        return None
    said = f'it breaks the rule "{broken.rule}"' if broken.rule else "a number is out of bounds"
    if broken.clue is not None:
        return f"{said}, for {model.describe(broken.clue)}"
    said += "" if broken.about is None else f", in {model.describe(broken.about)}"
    names = {variable: name for name, variable in model.names().items()}
    culprits = map(abs, () if value.keeps(broken) else broken.culprits(value))
    places = filter(None, (where(names[variable]) for variable in culprits if variable in names))
    *others, last = [*islice(dict.fromkeys(places), _PLACES_NAMED)] or [""]
    if broken.about is not None and len(others) + 1 == _PLACES_NAMED:
        return said  # So many would only spell out the place.
    at = f"{'; '.join(others)} and {last}" if others else last
    return said + f", at {at}" * bool(at)


def evaluated(model: Model, answer: Set[Name]) -> tuple[Values, Constraint | None]:
    """Every variable's value with this answer, and a constraint that it breaks, if any.

    An engine says what its auxiliary variables were. For a person's answer they are worked out
    from their definitions, and only those that have none are left to a solver to propose.
    """
    true = model.true_in(answer)
    if isinstance(answer, Answer) and answer.witness is not None:
        value = model.values(true | answer.witness.difference(model.answer_variables()))
        if all(map(value.keeps, model.constraints)):
            return value, None
    value = with_definitions(model, true)
    if (broken := _first_broken(model, value)) and model.has_open_variables:
        from unpuzzle.reasoning.completion import completion

        if isinstance(proposal := completion(model, true), Constraint):
            return value, proposal
        value = model.values(true | proposal.difference(model.answer_variables()))
        broken = _first_broken(model, value)
    return value, broken


def _first_broken(model: Model, value: Values) -> Constraint | None:
    return next(filterfalse(value.keeps, model.constraints), None)


def with_definitions(model: Model, true: Set[int]) -> Values:
    value = model.values(true)
    for constraint in model.constraints:
        if isinstance(constraint, Defining):
            implied = list(constraint.implied(value))
            value.true.difference_update(-literal for literal in implied)
            value.true.update(implied)
    return value


def _misspelt(model: Model, answer: Set[Name], where: Where) -> str | None:
    """What is no fact of this model, or an integer that has not exactly one value."""
    if strangers := [fact for fact in answer if model.spelling(fact) is None]:
        fact = min(strangers)
        if (place := where(fact)) and isinstance(model.families.get(fact[0]), Integers):
            return f"{place} cannot hold {fact[-1]}"
        return f"{written(fact)} is not a variable of the answer"
    for family in model.answer_families:
        if isinstance(family, Integers):
            given = Counter(fact[:-1] for fact in answer if fact[0] == family.word)
            for stem in family.stems:
                if given[stem] != 1:
                    place = where((*stem, 0)) or family.label(stem)
                    return f"{place} has {'several values' if given[stem] else 'no value'}"
    return None
