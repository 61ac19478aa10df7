"""A step in words: where to look, why, and what follows."""

import re
from collections.abc import Iterable, Sequence, Set
from itertools import groupby
from typing import Any, NamedTuple

from unpuzzle.base.phrases import capitalised, listed, plural, sentence
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.variables import Integers
from unpuzzle.reasoning.steps.deducer import Step
from unpuzzle.reasoning.steps.presenter import Presenter
from unpuzzle.reasoning.steps.propagation import Supposition
from unpuzzle.reasoning.steps.suppositions import citation

#: No list in a hint has more items.
_MOST = 4
_LONGEST_CHAIN = 6


class Cited(NamedTuple):
    rule: str
    place: str
    #: The clue, or else what it is about, if anything.
    thing: Any
    is_clue: bool


class Worded(NamedTuple):
    where: str
    why: str
    what: str
    cited: Sequence[Cited]


class Speaker:
    """It is the `Words` with which constraints explain themselves."""

    def __init__(self, model: Model, presenter: Presenter, parts: Sequence[Constraint]) -> None:
        self._model, self._presenter, self._parts = model, presenter, parts
        self._facts: dict[int, Name] = {}
        self._numbered: set[int] = set()
        for family in model.answer_families:
            if not (isinstance(family, Integers) and family.has_binary):
                self._facts |= {index: name for name, index in family.named()}
            if isinstance(family, Integers):
                self._numbered.update(family.indices)
        self.known: Set[int] = frozenset()

    def facts(self, literals: Iterable[int]) -> dict[Name, bool]:
        return {self._facts[abs(each)]: each > 0 for each in literals if abs(each) in self._facts}

    def is_visible(self, literal: int) -> bool:
        return abs(literal) in self._facts

    def place(self, literal: int) -> str:
        return self._presenter.where(self._facts[abs(literal)])

    def number(self, literal: int) -> int | None:
        is_numbered = abs(literal) in self._numbered and self.is_visible(literal)
        return self._facts[abs(literal)][-1] if is_numbered else None

    def fact(self, literal: int) -> str:
        return self._presenter.say(self._facts[abs(literal)], literal > 0)

    def subject(self, part: Constraint) -> str | None:
        thing = part.about if part.clue is None else part.clue
        return None if thing is None else self._model.describe(thing)

    def worded(self, step: Step, known: Set[int]) -> Worded:
        self.known = known
        cited = self._cited(step)
        places = dict.fromkeys(each.place for each in cited if each.place)
        if not places or not self._parts[step.reason.parts[0]].rule:
            places = dict.fromkeys(
                self.place(each) for each in step.literals[:1] if self.is_visible(each)
            )
        where = f"Look at {_some(list(places), 'place') or 'the rules'}."
        return Worded(where, sentence(self._why(step, cited)), self.outcome(step.literals), cited)

    def _cited(self, step: Step) -> list[Cited]:
        """The clauses of one list, set off by the same facts, are one constraint to a reader."""
        near = [*step.premises, *step.literals]
        whole, cited = step.parts[0].whole, dict[Any, Cited]()
        is_one = whole and whole.is_a_list and all(part.whole is whole for part in step.parts)
        for part in filter(citation, step.parts):
            thing = part.about if part.clue is None else part.clue
            key = part.rule if is_one and not step.reason.supposition else citation(part)
            cited.setdefault(
                key, Cited(part.rule, self._place_of(part, near), thing, part.clue is not None)
            )
        return list(cited.values())

    def _place_of(self, part: Constraint, near: Sequence[int]) -> str:
        own = list(filter(self.is_visible, part.scope()))
        variables = set(map(abs, own))
        nearest = [*(each for each in near if abs(each) in variables), *own, *near]
        return self.subject(part) or next(map(self.place, filter(self.is_visible, nearest)), "")

    def _why(self, step: Step, cited: Sequence[Cited]) -> str:
        if (supposition := step.reason.supposition) and self.is_visible(supposition.literal):
            return self._what_if(supposition)
        last = self._parts[step.reason.parts[0]]
        last = last.cited_as or last
        is_alone = all(part is last or part.is_routine or not part.rule for part in step.parts)
        if is_alone and (why := last.why(step.literals, self)):
            return why
        if not cited:
            return "nothing else fits"
        said = list(dict.fromkeys(each.rule for each in cited))[:_MOST]
        if len(cited) > 1 or cited[0].thing is not None:
            links = self._links(step, self.subject(last))
            said += (f"{place} means that {facts}" for place, facts in links.items())
            places = [each for each in dict.fromkeys(c.place for c in cited) if each not in links]
            where = f"for {_some(places, 'place')}{' together' * (len(places) > 1)}, "
            said.append(f"{where * bool(places)}that leaves no choice")
        return ". ".join(map(capitalised, said))

    def _links(self, step: Step, last: str | None) -> dict[str, str]:
        """What each other clue or place adds to the argument, if that is soon told."""
        shown: dict[str, list[int]] = {}
        for literal, part in step.between:
            subject = part.rule and self.is_visible(literal) and self.subject(part)
            if subject and subject != last and literal not in step.literals:
                shown.setdefault(subject, []).append(literal)
        told = {subject: self._clauses(literals) for subject, literals in shown.items()}
        is_short = sum(map(len, told.values())) <= _MOST
        return {subject: ", and ".join(each) for subject, each in told.items() if is_short}

    def _what_if(self, supposition: Supposition) -> str:
        chain = [self.fact(each) for each in supposition.chain if self._is_news(each)]
        if len(chain) > _LONGEST_CHAIN:
            chain[_LONGEST_CHAIN - 3 : -2] = ["and so on"]
        then = f"Then {'; '.join(chain)}. But" if chain else "Then"
        trouble = self._trouble(self._parts[supposition.broken], supposition.chain)
        return f"suppose that {self.fact(supposition.literal)}. {then} {trouble}"

    def _is_news(self, literal: int) -> bool:
        return self.is_visible(literal) and not self._is_strike(literal)

    def _is_strike(self, literal: int) -> bool:
        return literal < 0 and self.number(literal) is not None

    def _trouble(self, broken: Constraint, chain: Sequence[int]) -> str:
        place = self._place_of(broken, chain[::-1])
        if not broken.rule:
            return f"nothing would fit at {place}" if place else "nothing would fit"
        at = "for" if self.subject(broken) else "at"
        return f"{f'{at} {place}, ' * bool(place)}that breaks a rule: {broken.rule}"

    def outcome(self, literals: Sequence[int]) -> str:
        clauses = self._clauses(literals)
        return " ".join(f"{'And' if n else 'So'} {clause}." for n, clause in enumerate(clauses))

    def _clauses(self, literals: Sequence[int]) -> list[str]:
        """Places of which the same is said share one."""
        visible = sorted(filter(self.is_visible, literals), key=lambda each: (each < 0, abs(each)))
        places: dict[tuple[str, str], list[str]] = {}
        for _, group in groupby(visible, lambda e: self.place(e) if self._is_strike(e) else e):
            first, *others = group
            said = listed([self.fact(first), *map(self.number, others)], "or")
            before, place, after = said.partition(self.place(first))
            places.setdefault((before, after), []).extend([place] * bool(place))
        return [
            before + _some(some, "place") + (_plural(after) if len(some) > 1 else after)
            for (before, after), some in places.items()
        ]


def _plural(predicate: str) -> str:
    verbs = {" holds no ": " hold no ", " holds ": " each hold ", " is ": " are "}
    return re.sub(f"^({'|'.join(verbs)})", lambda verb: verbs[verb[0]], predicate)


def _some(items: Sequence[str], noun: str) -> str:
    """Places have commas in them, so a list of three or more is parted by semicolons."""
    if len(items) > _MOST:
        items = [*items[: _MOST - 1], plural(len(items) - _MOST + 1, f"more {noun}")]
    if len(items) < 3:
        return listed(items)
    return f"{'; '.join(items[:-1])}; and {items[-1]}"
