"""A puzzle's rules as plain data, from which solving, checking and explaining are derived.

`statement.py` holds what a model consists of, `flattening.py` turns expressions into constraints,
and `arithmetic.py` has the words for logic and numbers. The words for graphs are here.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from unpuzzle.base.errors import UsageError
from unpuzzle.modelling.arithmetic import Arithmetic, Literal
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.constraints.clauses import Clauses
from unpuzzle.modelling.constraints.connected import Connected
from unpuzzle.modelling.constraints.count import exactly
from unpuzzle.modelling.constraints.forest import NoCycle
from unpuzzle.modelling.constraints.regions import Anchored, Division, Sized
from unpuzzle.modelling.constraints.routes import NO_SEPARATE_LOOP, Pairing, Passage, Strand
from unpuzzle.modelling.expressions import BoolVar, Number
from unpuzzle.modelling.graphs import Graph, Links, Undirected, check_nodes
from unpuzzle.modelling.variables import Booleans, Edges, Node

#: A condition for each node, or for each edge as a pair of nodes.
Conditions = Mapping[Any, Literal]


class Model(Arithmetic):
    """Variables, and constraints on them that each belong to a named rule."""

    def edges(self, word: str, graph: Graph[Node], answer: bool = True) -> Edges[Node]:
        """A Boolean for each edge of a graph."""
        around = Undirected.of(graph)
        edges: Edges[Node] = self._booleans(Edges(), word, around.edges(), answer)
        edges.links = links = {node: dict.fromkeys(others, 0) for node, others in around.items()}
        for (a, b), literal in zip(edges, edges.indices, strict=True):
            links[a][b] = links[b][a] = literal
        self.has_open_variables |= not answer
        return edges

    def one_path(
        self,
        graph: Edges[Any] | Graph[Any],
        start: Hashable,
        end: Hashable,
        visits: Conditions | None = None,
        word: str = "joined",
        clue: Hashable = None,
    ) -> Edges[Any]:
        """The true edges lead from start to end. A graph's edges get new variables."""
        edges, passage = self._pass_along(graph, (start, end), visits, word, clue)
        self._no_separate_loop(Strand(passage, _pairs(edges)), clue)
        return edges

    def one_loop(
        self,
        graph: Edges[Any] | Graph[Any],
        visits: Conditions | None = None,
        word: str = "joined",
        clue: Hashable = None,
    ) -> Edges[Any]:
        """The true edges are one closed loop. A graph's edges get new variables."""
        edges, passage = self._pass_along(graph, (), visits, word, clue)
        self._no_separate_loop(Strand(passage, _pairs(edges)), clue)
        return edges

    def paths(
        self,
        graph: Edges[Any] | Graph[Any],
        pairs: Iterable[Sequence[Hashable]],
        visits: Conditions | None = None,
        word: str = "joined",
        clue: Hashable = None,
    ) -> Edges[Any]:
        """The true edges are one path between each pair of nodes, and no two paths meet."""
        listed = [tuple(pair) for pair in pairs]
        ends = [end for pair in listed for end in pair]
        if not listed or {len(pair) for pair in listed} != {2} or len(set(ends)) < len(ends):
            raise UsageError("paths need pairs of nodes, and no node can be an end twice")
        edges, _ = self._pass_along(graph, ends, visits, word, clue)
        self.post(Pairing(edges.links, _pairs(edges), [(a, b) for a, b in listed]), clue)
        self._no_separate_loop(NoCycle(_pairs(edges)), clue)
        return edges

    def _pass_along(
        self, graph: Any, ends: Sequence[Any], visits: Conditions | None, word: str, clue: Hashable
    ) -> tuple[Edges[Any], Passage]:
        edges = graph if isinstance(graph, Edges) else self.edges(word, graph)
        self.literals(list(edges.values())[:1])  # They may be another model's.
        check_nodes(edges.links, ends)
        if is_new := visits is None:
            visits = self._booleans(Booleans(), f"{edges.word}_visits", edges.links, answer=False)
        if not isinstance(visits, Mapping) or visits.keys() != edges.links.keys():
            raise UsageError("`visits` needs a variable for each node of the graph, and no more")
        edges.visits = visits
        self.post(passage := Passage(edges.links, self._each(visits), ends, is_new), clue)
        return edges, passage

    def _no_separate_loop(self, constraint: Constraint, clue: Hashable) -> None:
        constraint.part_of = self._rule
        with self.rule(NO_SEPARATE_LOOP):
            self.post(constraint, clue)

    def connected(
        self,
        graph: Graph[Node],
        nodes: Conditions | None = None,
        edges: Conditions | None = None,
        clue: Hashable = None,
        about: Hashable = None,
    ) -> None:
        """The true nodes, or else all nodes, hang together. With `edges`, only by true edges."""
        around, inside, links = self._division(graph, nodes, edges, clue)
        roots = list(inside)[:1] if nodes is None else []
        self.post(Connected(inside, around, links, roots), clue, about)

    def no_cycle(self, edges: Conditions, clue: Hashable = None, about: Hashable = None) -> None:
        """The true edges, each named by its two ends, close no cycle."""
        self.post(NoCycle(self._distinct(edges)), clue, about)

    def regions(
        self,
        graph: Graph[Node],
        nodes: Conditions | None = None,
        edges: Conditions | None = None,
        anchors: Iterable[Node] | None = None,
        sizes: Mapping[Node, Number | None] | None = None,
        clue: Hashable = None,
    ) -> dict[Node, dict[Node, BoolVar]]:
        """The true nodes, or else all nodes, fall into connected regions.

        With `edges`, an edge is true exactly when its ends share a region. With `anchors`, each
        region holds one of them. A node's entry in `sizes` is the size of its region, and has the
        node as its clue. It returns, for each anchor and each node in its reach, whether they share
        a region.
        """
        division = self._division(graph, nodes, edges, clue)
        known = {node: size for node, size in (sizes or {}).items() if size is not None}
        check_nodes(division.graph, known)
        owned: dict[Any, dict[Any, int]] = {}
        if anchors is not None:
            check_nodes(division.graph, listed := dict.fromkeys(anchors))
            fixed = {a: size for a in listed if isinstance(size := known.get(a), int)}
            for anchor in listed:
                most = fixed.get(anchor, len(division.graph))
                reach = division.within_reach(anchor, most, listed.keys())
                owned[anchor] = dict(zip(reach, self.new(len(reach)), strict=True))
            self.post(Anchored(division, owned), clue)
            for anchor, size in fixed.items():
                del known[anchor]
                self.post(
                    exactly(size, list(owned[anchor].values())), anchor if clue is None else clue
                )
        if known or anchors is None:
            self.post(Sized(division, {node: self.integer(n) for node, n in known.items()}), clue)
        return {a: {n: BoolVar(v, self._owner) for n, v in owned[a].items()} for a in owned}

    def _division(
        self, graph: Any, nodes: Conditions | None, edges: Conditions | None, clue: Hashable
    ) -> Division:
        """Nodes and edges that have no condition are left out. A true edge needs both its ends."""
        around = Undirected.of(graph)
        inside = dict.fromkeys(around, self.truth) if nodes is None else self._each(nodes)
        around = around.among(inside)
        if edges is None:
            return Division(around, inside, None)
        links: dict[Any, dict[Any, int]] = {node: {} for node in inside}
        for (a, b), literal in self._distinct(edges).items():
            check_nodes(around, (a, b))
            links[a][b] = links[b][a] = literal
        if nodes is not None:
            self.post(Clauses([(-e, inside[a]) for a in links for e in links[a].values()]), clue)
        return Division(_graph_of(links), inside, links)

    def _each(self, conditions: Conditions) -> dict[Any, int]:
        if not isinstance(conditions, Mapping):
            raise UsageError("a mapping from each node or edge to its condition is needed")
        return dict(zip(conditions, self.literals(conditions.values()), strict=True))

    def _distinct(self, edges: Conditions) -> dict[tuple[Any, Any], int]:
        pairs: dict[tuple[Any, Any], int] = {}
        for edge, literal in self._each(edges).items():
            if not isinstance(edge, tuple) or len(edge) != 2 or edge[0] == edge[1]:
                raise UsageError(f"an edge is a pair of two nodes, unlike {edge!r}")
            if edge[::-1] not in pairs:
                pairs[edge] = literal
            elif pairs[edge[::-1]] != literal:
                raise UsageError(f"the edge {edge!r} has another condition when it is reversed")
        return pairs


def _pairs(edges: Edges[Any]) -> dict[tuple[Any, Any], int]:
    return dict(zip(edges, edges.indices, strict=True))


def _graph_of(links: Links) -> Undirected[Any]:
    return Undirected((node, list(others)) for node, others in links.items())
