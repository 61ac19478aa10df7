"""The four kinds of constraint, and what each means, given the set of true variables."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from typing import Any, NamedTuple

from unpuzzle.modelling.variables import Edges

#: The part of every path and loop that can be dropped alone.
NO_SEPARATE_LOOP = "no separate loop"


def count_true(literals: Iterable[int], true: Set[int]) -> int:
    count = 0
    for literal in literals:
        count += literal in true if literal > 0 else -literal not in true
    return count


class Clause(NamedTuple):
    """At least one of the literals is true."""

    literals: Sequence[int]
    rule: str
    clue: Hashable = None

    def broken(self, true: Set[int]) -> str | None:
        return None if count_true(self.literals, true) else self.rule


class Count(NamedTuple):
    """The number of true literals is one of those allowed."""

    literals: Sequence[int]
    #: In rising order, and none above the number of literals.
    allowed: Sequence[int]
    rule: str
    clue: Hashable = None

    def broken(self, true: Set[int]) -> str | None:
        return None if count_true(self.literals, true) in self.allowed else self.rule


class Route(NamedTuple):
    """The edges in use are one path between two ends or, with no ends, one loop."""

    edges: Edges[Any]
    ends: Sequence[Hashable]
    rule: str
    #: False once NO_SEPARATE_LOOP is dropped.
    in_one_piece: bool = True
    clue: None = None

    def degree(self, node: Hashable) -> int:
        """How many edges are in use at a node that is visited."""
        return 2 - self.ends.count(node)

    def pieces(self, true: Set[int]) -> list[list[Any]]:
        at = self.edges.at
        visited = [node for node, variable in self.edges.visits.items() if variable in true]
        links = {a: [b for b, edge in at[a].items() if edge in true] for a in visited}
        return components(visited, links, set(visited))

    def broken(self, true: Set[int]) -> str | None:
        visited = {node for node, variable in self.edges.visits.items() if variable in true}
        if not visited or not visited.issuperset(self.ends):
            return self.rule
        for node, edges in self.edges.at.items():
            if count_true(edges.values(), true) != self.degree(node) * (node in visited):
                return self.rule
        return NO_SEPARATE_LOOP if self.in_one_piece and len(self.pieces(true)) > 1 else None


class Connected(NamedTuple):
    """The nodes whose literals are true, if there are any, hang together in the graph."""

    nodes: Mapping[Any, int]
    graph: Mapping[Any, Sequence[Any]]
    rule: str
    clue: None = None

    def pieces(self, true: Set[int]) -> list[list[Any]]:
        inside = [n for n, on in self.nodes.items() if (on in true if on > 0 else -on not in true)]
        return components(inside, self.graph, set(inside))

    def broken(self, true: Set[int]) -> str | None:
        return self.rule if len(self.pieces(true)) > 1 else None


Constraint = Clause | Count | Route | Connected


def components(
    starts: Iterable[Any], graph: Mapping[Any, Iterable[Any]], within: set[Any]
) -> list[list[Any]]:
    """The pieces that hold the starts, using only the nodes `within`, which are used up."""
    found = []
    for start in starts:
        if start in within:
            within.remove(start)
            found.append(piece := [start])
            for node in piece:
                for other in graph[node]:
                    if other in within:
                        within.remove(other)
                        piece.append(other)
    return found
