"""Numbers that tell the sizes of the regions which they make."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any

from unpuzzle.base.clock import timed
from unpuzzle.modelling.constraints.base import Constraint, Deferrable, Defining
from unpuzzle.modelling.constraints.linear import Sum
from unpuzzle.modelling.constraints.regions import Division, Sized
from unpuzzle.modelling.graphs import Links, Undirected, components
from unpuzzle.modelling.numbers import Integer, difference
from unpuzzle.modelling.printing import Notation
from unpuzzle.modelling.values import Values

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model


@dataclass(eq=False)
class Areas(Constraint):
    """Neighbours with equal numbers share a region, and their number is its size."""

    graph: Undirected[Any]
    numbers: Mapping[Any, Integer]
    #: For 1, 2 and other likely sizes: the literal that gives it to each node that can have it.
    having: Mapping[int, Mapping[Any, int]]

    def holds(self, value: Values) -> bool:
        return not any(self.culprits(value))

    def culprits(self, value: Values) -> Iterator[int]:
        number = {node: value.of(x) for node, x in self.numbers.items()}
        alike = {a: [b for b in near if number[a] == number[b]] for a, near in self.graph.items()}
        for region in components(alike, alike, set(alike)):
            if number[region[0]] != len(region):
                yield from (self.numbers[node].literals[0] for node in region)
                return

    def decompose(self, model: "Model") -> None:
        """Likely sizes are tied to the borders at once, and the rest can wait."""
        edges = self.graph.edges()
        joins = dict(zip(edges, model.new(len(edges)), strict=True))
        links: dict[Any, dict[Any, int]] = {node: {} for node in self.graph}
        for (a, b), join in joins.items():
            links[a][b] = links[b][a] = join
        for nodes in timed(self.having.values(), 1):
            model.add_clauses(list(_alike(joins, nodes, model.known)))
        model.add_clauses(list(self._ones_and_twos(links, -model.truth)))
        model.post(
            Sized(Division(self.graph, dict.fromkeys(links, model.truth), links), self.numbers)
        )
        x = self.numbers
        model.post(Unlike([(join, x[a], x[b]) for (a, b), join in joins.items()]))

    def _ones_and_twos(self, links: Links, false: int) -> Iterator[Sequence[int]]:
        for a, joins in links.items():
            is_one, is_two = (self.having[size].get(a, false) for size in (1, 2))
            yield is_one, *joins.values()
            yield from ((-is_one, -join) for join in joins.values())
            yield from ((-is_two, -one, -other) for one, other in combinations(joins.values(), 2))
            for b, join in joins.items():
                yield is_two, -join, *{*joins.values(), *links[b].values()} - {join}

    def text(self, say: Notation) -> str:
        return f"areas({say.integers(list(self.numbers.values()))})"


def _alike(
    joins: Mapping[tuple[Any, Any], int], nodes: Mapping[Any, int], known: Set[int]
) -> Iterator[Sequence[int]]:
    """A true node is joined to just those of its neighbours that are true."""
    possible = {node: literal for node, literal in nodes.items() if -literal not in known}
    for (a, b), join in joins.items():
        first, second = possible.get(a), possible.get(b)
        if first and second:
            yield from ((join, -first, -second), (-join, -first, second), (-join, first, -second))
        elif either := first or second:
            yield -join, -either


@dataclass(eq=False)
class Unlike(Deferrable):
    """Two integers differ, unless their literal is true."""

    pairs: Sequence[tuple[int, Integer, Integer]]

    def _faults(self, true: Set[int]) -> list[tuple[int, Integer, Integer]]:
        apart = (pair for pair in self.pairs if pair[0] not in true)
        return [(join, x, y) for join, x, y in apart if x.value(true) == y.value(true)]

    def holds(self, value: Values) -> bool:
        return not self._faults(value.true)

    def cut(self, model: "Model", true: Set[int]) -> int:
        for join, x, y in (faults := self._faults(true)):
            bits = *x.spelling(number := x.value(true)), *y.spelling(number)
            model.add_clauses([(join, *(-bit for bit in bits))])
        return len(faults)

    def decompose(self, model: "Model") -> None:
        for join, x, y in timed(self.pairs, 1):
            with model.unless(join):
                model.post(Sum(difference(x, y), 0, 0, inside=False))


@dataclass(eq=False)
class Spelt(Defining):
    """Literals for some values of an integer that is written in binary."""

    integer: Integer
    literals: Mapping[int, int]

    def implied(self, value: Values) -> Iterable[int]:
        return filter(None, [self.literals.get(value.of(self.integer))])

    def holds(self, value: Values) -> bool:
        return value.true.intersection(self.literals.values()) == set(self.implied(value))

    def decompose(self, model: "Model") -> None:
        for number, literal in self.literals.items():
            bits = self.integer.spelling(number)
            model.add_clauses([(literal, *[-bit for bit in bits]), *[(-literal, b) for b in bits]])

    def text(self, say: Notation) -> str:
        return ""
