"""The `dfs` engine: propagate, guess, and backtrack. It learns nothing from a dead end."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import ClassVar

from unpuzzle.core.run import Run
from unpuzzle.encoders.lowering import Lowering
from unpuzzle.modelling.constraints.base import Constraint, Deferrable
from unpuzzle.modelling.constraints.count import Count
from unpuzzle.modelling.constraints.routes import Passage
from unpuzzle.modelling.model import Model


class _Tally:
    """A count in progress. `allowed` has a bit for each number of true literals that will do."""

    def __init__(self, literals: Sequence[int], allowed: Iterable[int]) -> None:
        self.literals = literals
        self.allowed = sum(1 << number for number in allowed)
        self.held, self.open = 0, len(literals)


class _Tallies(Lowering):
    """A model as counts, and the constraints that are looked at whole."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.tallies: list[_Tally] = []
        #: Each with the literals that suspend it.
        self.wholes: list[tuple[Deferrable, tuple[int, ...]]] = []
        self.lower()

    def add_clauses(self, clauses: Sequence[Sequence[int]]) -> None:
        for clause in clauses:
            literals = (*self._unless, *clause)
            self.tallies.append(_Tally(literals, range(1, len(literals) + 1)))

    def take(self, constraint: Constraint) -> None:
        if isinstance(constraint, Deferrable):
            self.wholes.append((constraint, self._unless))
        else:
            super().take(constraint)

    def _count(self, count: Count) -> None:
        if self._unless:
            return count.decompose(self)
        return self.tallies.append(_Tally(count.literals, count.allowed))

    def _passage(self, passage: Passage) -> None:
        self.add_clauses(passage.musts())
        for node, degree in passage.degrees().items():
            edges, visited = list(passage.links[node].values()), passage.visits[node]
            self.post(Count(edges, sorted({0, degree})))
            self.post(Count([*edges, *[-visited] * degree], [degree]))
            self.add_clauses([(-edge, visited) for edge in edges])

    NATIVE: ClassVar = {"Count": _count, "Passage": _passage}


class _Search:
    def __init__(self, model: Model, run: Run) -> None:
        self._run, self._lowered = run, _Tallies(model)
        size, answers = self._lowered.size, model.answer_variables()
        self._holding: dict[int, list[_Tally]] = {v: [] for v in range(-size, size + 1)}
        for tally in self._lowered.tallies:
            for literal in tally.literals:
                self._holding[literal].append(tally)
        self._order = list(dict.fromkeys([*answers, *range(1, size + 1)]))
        self._answers = len(answers)
        #: The literals that are true, in the order in which they became so.
        self._trail: dict[int, None] = {}

    def solutions(self) -> Iterator[set[int]]:
        run, trail = self._run, self._trail
        #: For each guess whose opposite is still to be tried: its place, and the trail before it.
        guesses: list[tuple[int, int]] = []
        run.count(steps=0)
        is_alive, place = self._propagate(list(self._lowered.tallies)), 0
        while True:
            if is_alive:
                place = self._next_open(place)
            if is_alive and place == len(self._order):
                is_alive, true = False, {literal for literal in trail if literal > 0}
                value = self._lowered.values(true)
                if all(whole.holds(value) for whole in self._wholes_in_force()):
                    yield true
                    # Other values of the auxiliary variables would give the same answer.
                    guesses = [guess for guess in guesses if guess[0] < self._answers]
            if is_alive:
                guesses.append((place, len(trail)))
                literal = self._order[place]
            elif guesses:
                place, length = guesses.pop()
                self._undo_to(length)
                literal = -self._order[place]
            else:
                return
            run.stats["steps"] += 1
            run.check_time()
            is_alive = self._propagate(self._set(literal))

    def _next_open(self, place: int) -> int:
        order, trail = self._order, self._trail
        while place < len(order) and (order[place] in trail or -order[place] in trail):
            place += 1
        return place

    def _set(self, literal: int) -> list[_Tally]:
        """Make a literal true, and give the tallies that this changes."""
        self._trail[literal] = None
        for tally in self._holding[literal]:
            tally.held += 1
        for tally in (changed := self._holding[literal] + self._holding[-literal]):
            tally.open -= 1
        return changed

    def _undo_to(self, length: int) -> None:
        while len(self._trail) > length:
            literal, _ = self._trail.popitem()
            for tally in self._holding[literal]:
                tally.held -= 1
            for tally in self._holding[literal] + self._holding[-literal]:
                tally.open += 1

    def _propagate(self, changed: list[_Tally]) -> bool:
        """Set whatever the counts force, and say whether a solution is still possible."""
        trail = self._trail
        while changed:
            tally = changed.pop()
            # A bit for each number of open literals that could still become true.
            ways = tally.allowed >> tally.held & (2 << tally.open) - 1
            if not ways:
                return False
            if tally.open and ways in (1, 1 << tally.open):
                for literal in tally.literals:
                    if literal not in trail and -literal not in trail:
                        changed += self._set(-literal if ways == 1 else literal)
        return all(whole.may_hold(trail.keys()) for whole in self._wholes_in_force())

    def _wholes_in_force(self) -> Iterator[Deferrable]:
        wholes, trail = self._lowered.wholes, self._trail
        return (whole for whole, unless in wholes if all(-literal in trail for literal in unless))


def solutions(model: Model, run: Run, limit: int) -> Iterator[set[int]]:
    with run.building():
        search = _Search(model, run)
    return islice(search.solutions(), limit)
