"""What a person sees in regions that each hold an anchor.

Which anchor may own which node is bookkeeping, worked out from the marks on the page. Only what it
then tells about the page is a step, so each part here forces one sort of literal and no other.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from unpuzzle.base.phrases import capitalised
from unpuzzle.modelling.constraints.base import Constraint, Deferrable, Words
from unpuzzle.modelling.constraints.connected import Connected
from unpuzzle.modelling.constraints.parts import Exclusive, Routine

if TYPE_CHECKING:
    from unpuzzle.modelling.constraints.regions import Anchored
    from unpuzzle.modelling.model import Model


def parts_of(whole: "Anchored") -> Iterator[Constraint]:
    (graph, inside, _), owned = whole.division, whole.owned
    owners: dict[Any, list[int]] = {node: [] for node in graph}
    for nodes in owned.values():
        for node, literal in nodes.items():
            owners[node].append(literal)
    beside = {-inside[a]: [own for b in graph[a] for own in owners[b]] for a in graph}
    yield (stray := Stray([(-inside[node], *owners[node]) for node in graph], beside))
    yield from (_cited_as(stray, Exclusive(each)) for each in owners.values() if len(each) > 1)
    for anchor, nodes in owned.items():
        yield (outline := Outline(list(_outlining(whole, anchor, owners)), whole, anchor))
        yield _cited_as(outline, Routine([(nodes[anchor],), (inside[anchor],)]))
        for node in nodes:
            yield _cited_as(outline, Claim(list(_claiming(whole, anchor, node))))
        if anchor not in whole.sized:
            yield _cited_as(outline, Reach(nodes, graph.among(nodes), roots=[anchor]))


def _cited_as(other: Constraint, part: Constraint) -> Constraint:
    part.cited_as = other
    return part


def _claiming(whole: "Anchored", anchor: Any, node: Any) -> Iterator[Sequence[int]]:
    (graph, inside, links), nodes = whole.division, whole.owned[anchor]
    own = nodes[node]
    yield -own, inside[node]
    for other in graph[node]:
        yield -own, -whole.division.step(node, other), *filter(None, [nodes.get(other)])
        if other in nodes:
            yield own, -nodes[other], -whole.division.step(other, node)
            if links:
                yield -own, -nodes[other], links[node][other]


def _outlining(
    whole: "Anchored", anchor: Any, owners: Mapping[Any, list[int]]
) -> Iterator[Sequence[int]]:
    (graph, inside, links), nodes = whole.division, whole.owned[anchor]
    for node, own in nodes.items():
        for other in graph[node]:
            step, theirs = whole.division.step(node, other), nodes.get(other)
            yield -step, -own, *filter(None, [theirs])
            if links and theirs:
                yield step, -own, -inside[other], *(o for o in owners[other] if o != theirs)


class Reach(Connected):
    is_routine = True


@dataclass(eq=False)
class OneWay(Deferrable):
    """Clauses that force only their first literals."""

    clauses: Sequence[Sequence[int]]

    def decompose(self, model: "Model") -> None:
        model.add_clauses(self.clauses)

    def cut(self, model: "Model", true: Set[int]) -> int:
        if is_broken := any(map(true.isdisjoint, self.clauses)):
            self.decompose(model)
        return is_broken

    def implied_by(self, known: Set[int]) -> Iterator[tuple[int, Sequence[int]]]:
        for clause in filter(known.isdisjoint, self.clauses):
            if len(clause) == 1 or -clause[1] in known:
                premises = [-literal for literal in clause[1:]]
                if all(map(known.__contains__, premises)):
                    yield clause[0], premises

    def wakers(self) -> Iterable[int]:
        """A first literal that is held back may yet be supposed false."""
        return [-literal for clause in self.clauses for literal in clause]

    def scope(self) -> Iterable[int]:
        return [clause[0] for clause in self.clauses]


class Claim(OneWay):
    """Whether an anchor owns a node."""

    is_routine = True


@dataclass(eq=False)
class Stray(OneWay):
    """A node that no anchor can own is in no region."""

    #: For each first literal, those that put a neighbour into a region, whose `Outline` says more.
    beside: Mapping[int, Sequence[int]]

    def implied_by(self, known: Set[int]) -> Iterator[tuple[int, Sequence[int]]]:
        for literal, premises in super().implied_by(known):
            if -literal in known or known.isdisjoint(self.beside[literal]):
                yield literal, premises

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        return f"{self.rule}, and none can reach {'these cells' if forced[1:] else 'this cell'}"


@dataclass(eq=False)
class Outline(OneWay):
    """Where an anchor's region ends, and what it alone can take."""

    regions: "Anchored"
    anchor: Any

    def why(self, forced: Sequence[int], words: Words) -> str | None:
        (graph, _, links), owned = self.regions.division, self.regions.owned
        name = _name(self.anchor, words)
        core = [node for node, literal in owned[self.anchor].items() if literal in words.known]
        if links:
            steps = {step for node in core for step in links[node].values()}
            does = ["takes what no other can reach"] * (not steps.isdisjoint(forced))
            does += ["ends where it cannot go on"] * any(-each in steps for each in forced)
            return f"{self.rule}. The region of {name} {', and '.join(does)}"
        if len(core) == self.regions.sized.get(self.anchor):
            return f"{name} has all its cells"
        ends = (b for a in core for b in graph[a] if -self.regions.division.step(a, b) in forced)
        beyond = {node for end in ends for node in graph[end]}
        rivals = (a for a in owned if any(owned[a].get(node) in words.known for node in beyond))
        if rival := next((_name(a, words) for a in rivals if a != self.anchor), None):
            return f"{self.rule}. The cells of {name} may not join those of {rival}"
        return f"{self.rule}. {capitalised(name)} cannot grow this way"


def _name(node: Any, words: Words) -> str:
    (stand_in := Constraint()).clue = node
    return words.subject(stand_in) or ""
