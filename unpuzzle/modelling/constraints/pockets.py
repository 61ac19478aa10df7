"""What a person sees in numbers that tell their regions' sizes, away from the given ones."""

from collections.abc import Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import TYPE_CHECKING, Any

from unpuzzle.modelling.constraints.base import Constraint, Words
from unpuzzle.modelling.constraints.growth import Glance, Growth, Implied, Limit
from unpuzzle.modelling.constraints.pieces import Extent
from unpuzzle.modelling.graphs import components

if TYPE_CHECKING:
    from unpuzzle.modelling.constraints.areas import Areas


def parts_of(areas: "Areas") -> list[Constraint]:
    pockets = Pockets(areas)
    pockets.cited_as = unclued = Unclued(areas)
    return [pockets, unclued]


class _OnNumbers(Glance["Areas"]):
    @cached_property
    def _meanings(self) -> dict[int, tuple[Any, int]]:
        sizes = self.seen.having.items()
        return {literal: (node, size) for size, nodes in sizes for node, literal in nodes.items()}

    def _written(self, known: Set[int]) -> dict[Any, int]:
        return dict(self._meanings[literal] for literal in self._meanings if literal in known)

    def wakers(self) -> Iterable[int]:
        return self._meanings

    def _in_unclued_pieces(self, known: Set[int], written: Mapping[Any, int]) -> Iterable[Extent]:
        graph, having = self.seen.graph, self.seen.having
        met = set[Any]()
        for node, size in written.items():
            if node not in met:
                extent = Extent(graph, having[size], [node], size)
                met.update(piece := extent.piece(known))
                if self.seen.given.isdisjoint(piece):
                    yield extent


class Pockets(_OnNumbers):
    """Empty nodes that numbers shut in have none larger than their count, but for those numbers."""

    is_routine = True

    def implied_by(self, known: Set[int]) -> Implied:
        areas, written = self.seen, self._written(known)
        for extent in self._in_unclued_pieces(known, written):
            yield from Limit(extent).implied_by(known)
        for pocket in components(areas.graph, areas.graph, areas.graph.keys() - written.keys()):
            around = {b: written[b] for a in pocket for b in areas.graph[a] if b in written}
            premises, beside = [areas.having[n][b] for b, n in around.items()], {*around.values()}
            for x in map(areas.numbers.__getitem__, pocket):
                if x.high > len(pocket) and not x.is_binary:
                    for size, literal in x.choices().items():
                        if size > len(pocket) and size not in beside and -literal not in known:
                            yield -literal, premises


class Unclued(_OnNumbers):
    """A region with no given number grows as the others do."""

    def implied_by(self, known: Set[int]) -> Implied:
        for extent in self._in_unclued_pieces(known, self._written(known)):
            yield from Growth(extent, extent.nodes).implied_by(known)

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        return f"{self.rule}, and one that is still too small has no other way to grow"
