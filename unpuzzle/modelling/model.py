"""A puzzle's rules as plain data, from which solving, checking and explaining are derived.

`statement.py` holds what a model consists of, `flattening.py` turns expressions into constraints,
`arithmetic.py` has the words for logic and numbers, and `dividing.py` those for regions and shapes.
The words for graphs are here.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any

from unpuzzle.base.arguments import check_type
from unpuzzle.base.errors import UsageError
from unpuzzle.modelling.arithmetic import Literals
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.constraints.connected import Connected
from unpuzzle.modelling.constraints.forest import NoCycle
from unpuzzle.modelling.constraints.parts import Routine
from unpuzzle.modelling.constraints.routes import NO_SEPARATE_LOOP, Pairing, Passage, Strand
from unpuzzle.modelling.dividing import Conditions, Dividing
from unpuzzle.modelling.graphs import Graph, Node, Undirected, check_nodes
from unpuzzle.modelling.variables import Booleans, Edges


class Model(Dividing):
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
        """The true edges are one path between each pair of nodes, and no two paths meet.

        With no `clue`, each end is one.
        """
        listed = [tuple(pair) for pair in pairs]
        ends = [end for pair in listed for end in pair]
        if not listed or {len(pair) for pair in listed} != {2} or len(set(ends)) < len(ends):
            raise UsageError("paths need pairs of nodes, and no node can be an end twice")
        edges, _ = self._pass_along(graph, ends, visits, word, clue)
        colours = {node: self.new((len(listed) - 1).bit_length()) for node in edges.links}
        pairing = Pairing(edges.links, _pairs(edges), [(a, b) for a, b in listed], colours)
        self.post(pairing, clue)
        for end, label in pairing.labels().items():
            self.post(Routine(list(zip(label))), end if clue is None else clue)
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

    def in_sight(self, rays: Iterable[Literals], total: int, clue: Hashable = None) -> None:
        """So many literals are in sight: along each ray, those before its first false one."""
        from unpuzzle.modelling.constraints.sight import Sight

        check_type("total", total, int)
        far = max(total + 1, 0)
        self.post(Sight([self.literals(ray)[:far] for ray in rays], total), clue)


def _pairs(edges: Edges[Any]) -> dict[tuple[Any, Any], int]:
    return dict(zip(edges, edges.indices, strict=True))
