"""The small things that a person sees in a large constraint, each with its own words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING

from unpuzzle.modelling.constraints.base import Constraint, Words
from unpuzzle.modelling.constraints.clauses import Clauses
from unpuzzle.modelling.constraints.count import Count, exactly
from unpuzzle.modelling.values import Values

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model


class Routine(Clauses):
    """Bookkeeping, which is no step of its own."""

    is_routine = True

    def parts(self) -> Iterable[Constraint]:
        return [self]


class Exclusive(Count):
    """Once one of the literals is true, the others are struck out as a matter of routine."""

    is_routine = True

    def __init__(self, literals: Sequence[int]) -> None:
        super().__init__(literals, (0, 1))

    def decompose(self, model: "Model") -> None:
        model.post(Count(self.literals, self.allowed))


class SomeValue(Clauses):
    """An integer has one of its values."""

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        if (number := words.number(forced[0])) is None:
            return None
        return f"every number but {number} is ruled out at {words.place(forced[0])}"


class SomePlace(Clauses):
    """One of some integers has a certain value."""

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        if (number := words.number(forced[0])) is None or not (group := words.subject(self)):
            return None
        cell = words.place(forced[0]).removeprefix(f"{group}, ").removesuffix(f", {group}")
        article = "an" if str(number).startswith("8") or number in (11, 18) else "a"
        return f"{group} needs {article} {number}, and only {cell} can take it"


@dataclass(eq=False)
class Junction(Constraint):
    """If a line comes to a node, it has so many edges there."""

    edges: Sequence[int]
    visited: int
    degree: int

    def routine(self) -> Routine:
        """No node has more, and one that is not visited has none."""
        too_many = combinations([-edge for edge in self.edges], self.degree + 1)
        routine = Routine([*((-edge, self.visited) for edge in self.edges), *too_many])
        routine.cited_as = self
        return routine

    def holds(self, value: Values) -> bool:
        used = sum(map(value.true.__contains__, self.edges))
        return self.visited not in value.true or used == self.degree

    def decompose(self, model: "Model") -> None:
        with model.unless(-self.visited):
            model.post(exactly(self.degree, self.edges))
        if self.degree > 1:  # A solver sees this only once it has tried the edge.
            edges = self.edges
            model.add_clauses(
                [(-edge, *(other for other in edges if other != edge)) for edge in edges]
            )

    def scope(self) -> Iterable[int]:
        return self.edges

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        drawn = [edge for edge in self.edges if edge in words.known and words.is_visible(edge)]
        if not words.is_visible(forced[0]):
            return None
        if -forced[0] in self.edges:
            return f"a line at {words.place(forced[0])} would come to a dead end"
        if drawn:
            return f"the line at {words.place(drawn[0])} has only one way to go on"
        return "the line must pass here, and has no other way in and out"
