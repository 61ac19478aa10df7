"""What a person sees in a piece of a given size: where it must grow, and where it cannot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from unpuzzle.modelling.constraints.base import Constraint, Deferrable, Words
from unpuzzle.modelling.constraints.parts import Routine
from unpuzzle.modelling.values import Values

if TYPE_CHECKING:
    from unpuzzle.modelling.constraints.pieces import Extent
    from unpuzzle.modelling.model import Model

Seen = TypeVar("Seen", bound=Constraint)
Implied = Iterator[tuple[int, Sequence[int]]]


def parts_of(extent: "Extent", limit: "Limit", shown: Mapping[Any, int]) -> list[Constraint]:
    if not all(map(extent.nodes.__contains__, extent.roots)):
        return [extent]
    limit.cited_as = growth = Growth(extent, shown)
    return [Routine([(extent.nodes[root],) for root in extent.roots]), limit, growth]


@dataclass(eq=False)
class Glance(Deferrable, Generic[Seen]):
    """What is seen of a constraint. All of it is told only to a solver that has broken it."""

    seen: Seen

    def decompose(self, model: "Model") -> None:
        model.post(self.seen)

    def cut(self, model: "Model", true: Set[int]) -> int:
        if is_broken := not self.seen.holds(Values(set(true), set())):
            model.post(self.seen)
        return is_broken


class _OnExtent(Glance["Extent"]):
    def wakers(self) -> Iterable[int]:
        return [sign * literal for literal in self._near() for sign in (1, -1)]

    def _near(self) -> list[int]:
        extent = self.seen
        reach = extent.reach(frozenset(), extent.roots)
        return self._held({b for a in reach for b in (a, *extent.graph[a]) if b in extent.nodes})

    def _held(self, piece: Iterable[Any]) -> list[int]:
        return list(map(self.seen.nodes.__getitem__, piece))

    def _confining(self, known: Set[int], core: Sequence[Any], without: Any = None) -> list[int]:
        """The literals that keep the piece to its reach."""
        extent, nodes = self.seen, self.seen.nodes
        reach = extent.reach(known, core, without)
        inner = (a for a, far in reach.items() if far < extent.size - len(core))
        walls = {-nodes[b] for a in inner for b in extent.graph[a] if b in nodes}
        return [*self._held(core), *walls & known]


class Limit(_OnExtent):
    """It takes no node that would make it too large."""

    is_routine = True

    def wakers(self) -> Iterable[int]:
        return self._near()

    def implied_by(self, known: Set[int]) -> Implied:
        extent, nodes = self.seen, self.seen.nodes
        if len(core := self.seen.piece(known)) > extent.size:
            yield -nodes[core[-1]], self._held(core[:-1])
            return
        for node in extent.frontier(known, core):
            if len(joined := extent.among(known, [*core, node])) > extent.size:
                yield -nodes[node], self._held(other for other in joined if other != node)


class Range(Limit):
    """Nor does it have a node that is too far away."""

    wakers = _OnExtent.wakers

    def implied_by(self, known: Set[int]) -> Implied:
        yield from super().implied_by(known)
        if core := self.seen.piece(known):
            reach, nodes = self.seen.reach(known, core), self.seen.nodes
            if far := [-v for node, v in nodes.items() if node not in reach and -v not in known]:
                premises = self._confining(known, core)
                yield from ((literal, premises) for literal in far)


@dataclass(eq=False)
class Growth(_OnExtent):
    """It takes a node without which it would have too little room."""

    #: For each node, the literal on the page that is true if the piece has it.
    shown: Mapping[Any, int]

    def cut(self, model: "Model", true: Set[int]) -> int:
        ties = [(-literal, self.shown[node]) for node, literal in self.seen.nodes.items()]
        model.add_clauses(broken := list(filter(true.isdisjoint, ties)))
        return len(broken) + super().cut(model, true)

    def implied_by(self, known: Set[int]) -> Implied:
        extent, size = self.seen, self.seen.size
        if not 0 < len(core := self.seen.piece(known)) < size:
            return
        if len(extent.reach(known, core, enough=size)) < size:
            yield -extent.nodes[core[0]], self._confining(known, core)
            return
        for node in extent.frontier(known, core):
            if self.shown[node] not in known and len(extent.reach(known, core, node, size)) < size:
                yield self.shown[node], self._confining(known, core, node)

    def scope(self) -> Iterable[int]:
        return map(self.shown.__getitem__, self.seen.roots)

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        subject = words.subject(self)
        return subject and f"{subject} needs more cells, and has no other way to grow"
