"""What each part of each constraint forces by itself, with the reason kept for every literal."""

import copy
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from unpuzzle.base.clock import timed
from unpuzzle.encoders.clauses import Formula
from unpuzzle.modelling.constraints.base import Constraint, Deferrable
from unpuzzle.modelling.constraints.parts import Exclusive
from unpuzzle.modelling.model import Model


class Supposition(NamedTuple):
    """Something was supposed, and led to a contradiction."""

    literal: int
    #: What followed, in order, and the part that then could not hold.
    chain: Sequence[int]
    broken: int


class Reason(NamedTuple):
    """The parts imply the clause. It forces a literal once all its others are false."""

    parts: Sequence[int]
    clause: Sequence[int]
    #: How many constraints must be thought of together.
    effort: int = 1
    supposition: Supposition | None = None


def in_parts(model: Model) -> Model:
    """The same model, with each constraint as the smallest parts that a person thinks of."""
    parted = model.copy()
    parted.lemmas = None
    _ = parted.truth  # Made now, it belongs to no part.
    whole, parted.constraints = parted.constraints, []
    for constraint in whole:
        for part in constraint.parts():
            if part is not constraint:
                part.rule, part.clue, part.unless = (
                    constraint.rule,
                    constraint.clue,
                    constraint.unless,
                )
                part.about, part.whole = constraint.about, constraint
            parted.constraints.append(part)
    return parted


def _is_a_set(literals: Sequence[int]) -> bool:
    return len(set(literals)) == len(literals)


class Propagator:
    """A part is known by its index in the model's constraints."""

    def __init__(self, model: Model) -> None:
        self.parts: Sequence[Constraint] = model.constraints
        self.true: set[int] = set()
        self.trail: list[int] = []
        self.reasons: dict[int, Reason | None] = {}
        #: What is forced, and has been held back, by its literal and its parts.
        self.held: dict[tuple[int, Sequence[int]], Reason] = {}
        self._done = 0
        self._units: list[Reason] = []
        self._implied = defaultdict[int, list[tuple[int, Reason]]](list)
        self._watchers = defaultdict[int, list[tuple[list[int], Reason]]](list)
        self._excludes = defaultdict[int, list[tuple[Sequence[int], Sequence[int]]]](list)
        #: The constraints that are looked at whole, and for each literal those that it wakes.
        self._wholes: list[tuple[Deferrable, tuple[int, ...], int]] = []
        self._wakes = defaultdict[int, list[int]](list)
        (bare := copy.copy(model)).constraints = []
        formula = Formula(bare)
        for index, part in enumerate(timed(self.parts, 64)):
            if isinstance(part, Exclusive) and not part.unless and _is_a_set(part.literals):
                for literal in part.literals:
                    self._excludes[literal].append((part.literals, (index,)))
            else:
                formula.post(part)
                self._take(formula, index)
        self._awake = set(range(len(self._wholes)))

    def _take(self, formula: Formula, index: int) -> None:
        parts, implied, watchers = (index,), self._implied, self._watchers
        for clause in formula.cnf.clauses:
            reason, literals = Reason(parts, clause), list(dict.fromkeys(clause))
            if len(literals) == 1:
                self._units.append(reason)
            elif len(literals) == 2:
                implied[-literals[0]].append((literals[1], reason))
                implied[-literals[1]].append((literals[0], reason))
            else:
                watchers[-literals[0]].append(watcher := (literals, reason))
                watchers[-literals[1]].append(watcher)
        for whole, unless in formula.deferred:
            for literal in {*whole.wakers(), *(-each for each in unless)}:
                self._wakes[literal].append(len(self._wholes))
            self._wholes.append((whole, unless, index))
        formula.cnf.clauses.clear()
        formula.deferred.clear()

    def start(self, hold: Container[int]) -> Reason | None:
        for reason in self._units:
            self.offer(reason.clause[0], reason, hold)
        return self.propagate(hold)

    def assume(self, literal: int, reason: Reason | None) -> None:
        if literal not in self.true:
            self.true.add(literal)
            self.trail.append(literal)
            self.reasons[literal] = reason

    def offer(self, literal: int, reason: Reason, hold: Container[int]) -> None:
        """Set a literal that is forced, or hold it back if it deserves a step of its own."""
        is_routine = reason.effort == 1 and self.parts[reason.parts[0]].is_routine
        # A mark that a rule asks for outright must still be told, or the answer would lack it.
        if literal in hold and (not is_routine or (literal > 0 and len(reason.clause) == 1)):
            self.held.setdefault((literal, reason.parts), reason)
        else:
            self.assume(literal, reason)

    def undo_to(self, length: int) -> None:
        self.true.difference_update(self.trail[length:])
        del self.trail[length:]
        self._done = length
        self._awake.clear()

    def propagate(self, hold: Container[int] = ()) -> Reason | None:
        """Set all that is forced. If something cannot hold, give the reason, which is all false."""
        while True:
            if broken := self._follow_clauses(hold):
                return broken
            if not self._awake:
                return None
            whole, unless, index = self._wholes[self._awake.pop()]
            if all(-literal in self.true for literal in unless):
                for literal, premises in whole.implied_by(self.true):
                    reason = Reason((index,), [literal, *unless, *(-each for each in premises)])
                    if -literal in self.true:
                        return reason
                    self.offer(literal, reason, hold)

    def _follow_clauses(self, hold: Container[int]) -> Reason | None:
        true, trail, reasons, watchers = self.true, self.trail, self.reasons, self._watchers
        while self._done < len(trail):
            literal = trail[self._done]
            self._done += 1
            forced: list[tuple[int, Reason]] = []
            if watching := watchers.get(literal):
                watchers[literal] = staying = []
                for watcher in watching:
                    clause = watcher[0]
                    if clause[0] == -literal:
                        clause[0], clause[1] = clause[1], -literal
                    if clause[0] in true:
                        staying.append(watcher)
                        continue
                    for place in range(2, len(clause)):
                        if -(other := clause[place]) not in true:
                            clause[1], clause[place] = other, -literal
                            watchers[-other].append(watcher)
                            break
                    else:
                        staying.append(watcher)
                        forced.append((clause[0], watcher[1]))
            for rivals, parts in self._excludes.get(literal, ()):
                forced += [
                    (-rival, Reason(parts, (-rival, -literal)))
                    for rival in rivals
                    if -rival not in true and rival != literal
                ]
            for other, reason in self._implied.get(literal, []) + forced:
                if other in true:
                    continue
                if -other in true:
                    return reason
                if other in hold:
                    self.offer(other, reason, hold)
                else:
                    true.add(other)
                    trail.append(other)
                    reasons[other] = reason
            self._awake.update(self._wakes.get(literal, ()))
        return None

    def ancestors(self, clause: Iterable[int], given: Container[int]) -> set[int]:
        """The true literals that make the false ones of a clause so, back to those given."""
        found = {-literal for literal in clause if -literal in self.true}
        pending = list(found)
        for literal in pending:
            if literal not in given and (reason := self.reasons[literal]):
                fresh = {-other for other in reason.clause if other != literal} - found
                found |= fresh
                pending += fresh
        return found
