"""A connected piece of a given size, round a given node."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from unpuzzle.base.clock import timed
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.constraints.count import exactly
from unpuzzle.modelling.graphs import Neighbours
from unpuzzle.modelling.printing import Notation
from unpuzzle.modelling.values import Values

if TYPE_CHECKING:
    from unpuzzle.modelling.model import Model


@dataclass(eq=False)
class Extent(Constraint):
    """The root is true, and the piece of true nodes that holds it has this size."""

    graph: Neighbours
    #: A node that has no literal is false.
    nodes: Mapping[Any, int]
    root: Any
    size: int

    def _steps(self, is_open: Callable[[int], bool], most: int) -> dict[Any, int]:
        """How far from the root each node is, up to `most`, by way of those that are open."""
        nodes, graph = self.nodes, self.graph
        if self.root not in nodes or not is_open(nodes[self.root]):
            return {}
        steps = {self.root: 0}
        for node in (reached := [self.root]):
            if (far := steps[node] + 1) > most:
                break
            for other in graph[node]:
                if other not in steps and other in nodes and is_open(nodes[other]):
                    steps[other] = far
                    reached.append(other)
        return steps

    def _piece(self, true: Set[int]) -> Iterable[Any]:
        return self._steps(true.__contains__, self.size)

    def _reach(self, model: "Model") -> dict[Any, int]:
        known = model.known
        return self._steps(lambda literal: -literal not in known, self.size - 1)

    def holds(self, value: Values) -> bool:
        return 0 < len([*self._piece(value.true)]) == self.size

    def culprits(self, value: Values) -> Iterable[int]:
        return map(self.nodes.__getitem__, self._piece(value.true))

    def decompose(self, model: "Model") -> None:
        """New variables mark a `Piece` of true nodes, which no other true node touches."""
        nodes, reach = self.nodes, self._reach(model)
        own = dict(zip(reach, model.new(len(reach)), strict=True))
        clauses: list[Sequence[int]] = [(-literal, nodes[a]) for a, literal in own.items()]
        for a, literal in own.items():
            for b in filter(nodes.__contains__, self.graph[a]):
                rest = (-literal, -nodes[b])
                clauses.append((*rest, own[b]) if b in own else rest)
        model.add_clauses(clauses)
        model.post(Piece(self.graph, own, self.root, self.size))

    def text(self, say: Notation) -> str:
        return f"the piece at {self.root} has the size {self.size}"


class Piece(Extent):
    """No other node is true."""

    def holds(self, value: Values) -> bool:
        count = sum(map(value.true.__contains__, self.nodes.values()))
        return count == self.size and super().holds(value)

    def decompose(self, model: "Model") -> None:
        nodes, steps = self.nodes, self._reach(model)
        if not 0 < self.size <= len(steps):
            return model.add_clauses([()])
        model.add_clauses([(nodes[self.root],), *((-nodes[a],) for a in nodes if a not in steps)])
        model.post(exactly(self.size - 1, [nodes[a] for a in steps if a != self.root]))
        return self._lead_to_root(model, steps)

    def _lead_to_root(self, model: "Model", steps: Mapping[Any, int]) -> None:
        """A node within k steps of the root has a neighbour within k - 1.

        Where no two neighbours are equally far, as on a grid, every other k will do.
        """
        nodes, size = self.nodes, self.size
        near = {a: [b for b in self.graph[a] if b in steps] for a in steps}
        stride = 1 if any(steps[a] == steps[b] for a in near for b in near[a]) else 2
        within: dict[Any, dict[int, int]] = {}
        clauses: list[Sequence[int]] = []
        for a, least in steps.items():
            *nearer, farthest = range(least, size, stride)
            own = model.new(len(nearer)) if least > 1 else [nodes[a]] * len(nearer)
            within[a] = dict(zip(nearer, own, strict=True)) | {farthest: nodes[a]}
            clauses += [(-literal, nodes[a]) for literal in own if least > 1]
        for a, least in timed(steps.items(), 64):
            around = [within[b] for b in near[a]]
            for k, literal in within[a].items() if least > 1 else ():
                clauses.append((-literal, *[b[k - 1] for b in around if k - 1 in b]))
        model.add_clauses(clauses)
