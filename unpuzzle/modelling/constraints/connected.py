"""Nodes that hang together."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from unpuzzle.modelling.constraints.base import Deferrable
from unpuzzle.modelling.constraints.forest import Descent
from unpuzzle.modelling.graphs import Links, Neighbours, components, in_use
from unpuzzle.modelling.printing import Notation
from unpuzzle.modelling.values import Values

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model


@dataclass(eq=False)
class Connected(Deferrable):
    """The nodes whose literals are true, if there are any, are one piece."""

    nodes: Mapping[Any, int]
    graph: Neighbours
    #: If given, only a true edge joins two nodes. Both its ends are in use when it is.
    links: Links | None = None
    #: A node that is sure to be in use, if one is known.
    roots: Sequence[Any] = ()

    def pieces(self, true: Set[int]) -> list[list[Any]]:
        inside = [node for node, literal in self.nodes.items() if literal in true]
        graph = self.graph if self.links is None else in_use(self.links, true, inside)
        return components(inside, graph, set(inside))

    def holds(self, value: Values) -> bool:
        return len(self.pieces(value.true)) < 2

    def culprits(self, value: Values) -> Iterable[int]:
        piece = min(self.pieces(value.true), key=len)
        edges = (edge for a in piece for edge in (self.links or {}).get(a, {}).values())
        return [edge for edge in edges if edge in value.true] or map(self.nodes.__getitem__, piece)

    def may_hold(self, known: Set[int]) -> bool:
        """Whether the nodes in use can reach each other by what is not ruled out."""
        nodes, graph = self.nodes, self.graph
        if links := self.links:
            graph = {a: [b for b, edge in links[a].items() if -edge not in known] for a in links}
        possible = {node for node, used in nodes.items() if -used not in known}
        return len(components((n for n in nodes if nodes[n] in known), graph, possible)) < 2

    def decompose(self, model: "Model") -> None:
        """Every node in use but the root has an arc from another."""
        nodes, graph, links = self.nodes, self.graph, self.links
        pairs = [(parent, child) for child in nodes for parent in graph[child]]
        arcs, roots = dict(zip(pairs, model.new(len(pairs)), strict=True)), self.root_flags(model)
        model.add_clauses(
            [(-arc, links[a][b] if links else nodes[a]) for (a, b), arc in arcs.items()]
        )
        model.add_clauses(
            [(-used, roots[b], *(arcs[a, b] for a in graph[b])) for b, used in nodes.items()]
        )
        model.post(Descent(arcs, self.roots))

    def root_flags(self, model: "Model") -> dict[Any, int]:
        """For each node, a literal that can be true only if it is the root, or the first in use."""
        if self.roots:
            return dict.fromkeys(self.nodes, -model.truth) | {self.roots[0]: model.truth}
        roots, (earlier,) = {}, model.new(1)
        for node, used in self.nodes.items():
            root, so_far = model.new(2)
            model.add_clauses(
                [(-root, used), (-root, -earlier), (-earlier, so_far), (-used, so_far)]
            )
            roots[node], earlier = root, so_far
        return roots

    def cut(self, model: "Model", true: Set[int]) -> int:
        if len(pieces := self.pieces(true)) < 2:
            return 0
        if self.roots:
            for piece in pieces:
                if self.roots[0] not in piece:
                    self._leads_out(model, piece, [])
        else:
            # Any one of the pieces might be the whole answer, but no two can stay apart.
            largest, *others = sorted(pieces, key=len, reverse=True)
            self._leads_out(model, largest, [-self.nodes[others[0][0]]])
            for piece in others:
                self._leads_out(model, piece, [-self.nodes[largest[0]]])
        return len(pieces) - 1

    def _leads_out(self, model: "Model", piece: list[Any], is_alone: list[int]) -> None:
        """If a node of the piece is in use, so is part of its boundary, unless it is alone."""
        inside, nodes, links = set(piece), self.nodes, self.links
        beyond = ((a, b) for a in piece for b in self.graph[a] if b not in inside)
        boundary = dict.fromkeys(links[a][b] if links else nodes[b] for a, b in beyond)
        (is_used,) = model.new(1)
        model.add_clauses([(-nodes[node], is_used) for node in piece])
        model.add_clauses([(-is_used, *is_alone, *boundary)])

    def text(self, say: Notation) -> str:
        edges = dict.fromkeys(edge for at in (self.links or {}).values() for edge in at.values())
        return f"connected({say.literals(list(edges or self.nodes.values()))})"
