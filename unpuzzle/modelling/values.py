"""The value of every variable in one solution, and the answer that it makes."""

from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any

from unpuzzle.base.errors import UsageError
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.expressions import BoolVar, Expression, IntVar, as_number
from unpuzzle.modelling.numbers import Integer

if TYPE_CHECKING:
    from unpuzzle.modelling.constraints.base import Constraint


class Answer(frozenset[Name]):
    """A solution's facts: the name of each true Boolean, and of each integer with its value."""

    #: Which of the other variables were true, if the engine said so. It spares a checker a search.
    witness: frozenset[int] | None = None
    #: How many variables the model had then.
    size = 0

    def __repr__(self) -> str:
        return repr(frozenset(self))


class Values:
    """Call it with a variable or an expression, or with a family or a list of them."""

    def __init__(self, true: set[int], owners: Set[int]) -> None:
        #: Every variable is in it, as a literal, one way or the other.
        self.true = true
        self._owners = owners

    def __call__(self, subject: Any) -> Any:
        if isinstance(subject, Expression):
            return subject.value(self._look)
        if isinstance(subject, Mapping):
            return {key: self(each) for key, each in subject.items()}
        if isinstance(subject, Iterable) and not isinstance(subject, str):
            return list(map(self, subject))
        return as_number(subject)

    def _look(self, variable: BoolVar | IntVar) -> int:
        if variable.owner not in self._owners:
            raise of_another_model()
        first = variable.literal if isinstance(variable, BoolVar) else variable.integer.literals[0]
        if first not in self.true and -first not in self.true:
            raise UsageError("this variable was made after the solve; solve the model again")
        return first in self.true if isinstance(variable, BoolVar) else self.of(variable.integer)

    def of(self, integer: Integer) -> int:
        return integer.value(self.true)

    def keeps(self, constraint: "Constraint") -> bool:
        return not self.true.isdisjoint(constraint.unless) or constraint.holds(self)


def of_another_model() -> UsageError:
    return UsageError(
        "this variable belongs to another model; each call of to_model makes a new one, "
        'so take the variable from the model that you use, as model["word"][key]'
    )
