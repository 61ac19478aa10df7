"""What can be said of a player's marks without giving the solution away."""

from collections.abc import Hashable, Iterable, Set

from unpuzzle.boards.layers import Known
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Values
from unpuzzle.modelling.variables import Integers
from unpuzzle.reasoning.check import evaluated, with_definitions
from unpuzzle.reasoning.steps.presenter import View


class _Watched(set[int]):
    """True literals, which note what is asked of them."""

    asked: set[object]

    def __contains__(self, literal: object) -> bool:
        self.asked.add(literal)
        return super().__contains__(literal)


class Position:
    """A model with marks. A Boolean that has none counts as false."""

    def __init__(self, model: Model, fixed: Known, marks: Known) -> None:
        self._model, self._fixed, self._known = model, fixed, {**marks, **fixed}
        self.answer = frozenset(filter(self._known.get, self._known))
        self._names = {variable: name for name, variable in model.names().items()}
        filled = {fact[:-1] for fact in self.answer}
        #: The literals of the numbers that are still to be written.
        self._unwritten = {
            literal
            for family in model.answer_families
            if isinstance(family, Integers)
            for stem, variable in zip(family.stems, family.values(), strict=True)
            if stem not in filled
            for literal in variable.integer.literals
        }
        self._clues: dict[Hashable, list[Constraint]] = {}
        for constraint in model.constraints:
            if constraint.clue is not None:
                self._clues.setdefault(constraint.clue, []).append(constraint)
        value = self._values(self.answer)
        self._kept = [clue for clue, own in self._clues.items() if self._keeps(value, own)]

    def _values(self, facts: Set[Name]) -> Values:
        value = with_definitions(self._model, self._model.true_in(facts))
        value.true = _Watched(value.true)
        return value

    def _keeps(self, value: Values, constraints: Iterable[Constraint]) -> bool:
        """Not if that rests on a number which is not written yet."""
        assert isinstance(value.true, _Watched)
        value.true.asked = set()
        return all(map(value.keeps, constraints)) and self._unwritten.isdisjoint(value.true.asked)

    def finished(self) -> list[Hashable]:
        """The clues that are kept. One that an empty board keeps too needs all its marks."""
        blank = self._values(set(filter(self._fixed.get, self._fixed)))
        return [
            clue
            for clue in self._kept
            if not self._keeps(blank, self._clues[clue]) or self._is_marked(self._clues[clue])
        ]

    def _is_marked(self, constraints: Iterable[Constraint]) -> bool:
        scope = self._facts(literal for each in constraints for literal in each.scope())
        own = set(scope) - self._fixed.keys()
        return bool(own) and own <= self._known.keys()

    def _facts(self, literals: Iterable[int]) -> list[Name]:
        return [self._names[v] for v in map(abs, literals) if v in self._names]

    @property
    def is_full(self) -> bool:
        """Few players cross out all that is left, so it is enough that every clue is kept."""
        families = [f for f in self._model.answer_families if not isinstance(f, Integers)]
        if self._unwritten or not families:
            return not self._unwritten
        facts = (fact for family in families for fact in family.stems)
        return all(fact in self._known for fact in facts) or (
            len(self._kept) == len(self._clues) and bool(self.finished())
        )

    def fault(self) -> View:
        """Where a rule is broken."""
        model = self._model
        if strangers := [fact for fact in self.answer if model.spelling(fact) is None]:
            return View({}, (), strangers)
        value, broken = evaluated(model, self.answer)
        if broken is None:
            return View({})
        things = [thing for thing in (broken.clue, broken.about) if thing is not None]
        is_placed = broken.clue is not None or value.keeps(broken)
        return View({}, things, () if is_placed else self._facts(broken.culprits(value))[:4])
