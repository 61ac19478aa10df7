"""Complete encodings of "in one piece", for a file or a solver that gets no second round.

Each directs the edges away from a root. A piece without the root then holds a directed cycle,
and the nodes are labelled in a way that cannot go round.
"""

import heapq
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from itertools import count, permutations
from typing import Any, TypeVar

from unpuzzle.base.clock import timed
from unpuzzle.encoders.cardinality import at_most_one
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.modelling.constraints import Connected, Route

Node = TypeVar("Node", bound=Hashable)
#: The literal that says whether each edge, or each directed arc, is used.
Links = Mapping[tuple[Node, Node], int]


def one_piece(cnf: Cnf, constraint: Route | Connected, encoding: str) -> None:
    if isinstance(constraint, Connected):
        arcs = _to_children(cnf, constraint)
    else:
        arcs = _directed(cnf, constraint.edges, constraint.ends)
        if not constraint.ends:
            arcs = _cut_at_a_root(cnf, arcs, constraint.edges.visits)
    start = constraint.ends[:1] if isinstance(constraint, Route) else ()
    ENCODINGS[encoding](cnf, arcs, start)


def _roots(cnf: Cnf, nodes: Mapping[Node, int]) -> dict[Node, int]:
    """For each node, a variable that can be true only if it is the first in use."""
    roots, earlier = {}, cnf.new()
    for node, used in nodes.items():
        roots[node], so_far = cnf.new(), cnf.new()
        cnf.clauses += [(-roots[node], used), (-roots[node], -earlier)]
        cnf.clauses += [(-earlier, so_far), (-used, so_far)]
        earlier = so_far
    return roots


def _cut_at_a_root(cnf: Cnf, arcs: Links[Node], visits: Mapping[Node, int]) -> Links[Node]:
    """The arcs but the one into the root, so that the loop through it is no cycle."""
    roots, kept = _roots(cnf, visits), {pair: cnf.new() for pair in arcs}
    cnf.clauses += [(-arc, roots[pair[1]], kept[pair]) for pair, arc in arcs.items()]
    return kept


def _to_children(cnf: Cnf, connected: Connected) -> Links[Any]:
    """Every node in use but the root has an arc from another."""
    nodes, graph, roots = connected.nodes, connected.graph, _roots(cnf, connected.nodes)
    arcs = {(parent, child): cnf.new() for child in graph for parent in graph[child]}
    cnf.clauses += [(-arc, nodes[parent]) for (parent, _), arc in arcs.items()]
    for child, used in nodes.items():
        cnf.add(-used, roots[child], *(arcs[parent, child] for parent in graph[child]))
    return arcs


def _directed(cnf: Cnf, edges: Links[Node], ends: Sequence[Node]) -> Links[Node]:
    """A used edge points one way, and a node has at most one arc in and one out."""
    arcs: dict[tuple[Node, Node], int] = {}
    leaving: dict[Node, list[int]] = defaultdict(list)
    entering: dict[Node, list[int]] = defaultdict(list)
    for (u, v), edge in timed(edges.items()):
        for tail, head in (u, v), (v, u):
            arc = arcs[tail, head] = cnf.new()
            leaving[tail].append(arc)
            entering[head].append(arc)
            cnf.add(-arc, edge)
        cnf.add(-edge, arcs[u, v], arcs[v, u])
        cnf.add(-arcs[u, v], -arcs[v, u])
    for group in *leaving.values(), *entering.values():
        at_most_one(cnf, group)
    for arc in entering[ends[0]] + leaving[ends[1]] if ends else ():
        cnf.add(-arc)
    return arcs


def _shift_register(cnf: Cnf, arcs: Links[Node], start: Sequence[Node]) -> None:
    """Each arc steps a linear-feedback shift register, whose period is longer than any cycle.

    It counts like a binary counter, but a step costs one XOR instead of a chain of carries.
    """
    nodes = dict.fromkeys([*start, *(tail for tail, _ in arcs)])
    width, tap = _register_longer_than(len(nodes))
    state = {node: [cnf.new() for _ in range(width)] for node in nodes}
    following = {}
    for node, bits in state.items():
        cnf.add(*bits)  # All zeros would step to itself.
        a, b, feedback = bits[0], bits[tap], cnf.new()
        cnf.clauses += [
            (-a, -b, -feedback),
            (a, b, -feedback),
            (a, -b, feedback),
            (-a, b, feedback),
        ]
        following[node] = [*bits[1:], feedback]
    for (tail, head), arc in timed(arcs.items()):
        for stepped, bit in zip(following[tail], state[head], strict=True):
            cnf.clauses += [(-arc, -stepped, bit), (-arc, stepped, -bit)]
    for node in start:  # Where it is known, its state is fixed, which spares the solver a choice.
        cnf.clauses += [(-bit if place else bit,) for place, bit in enumerate(state[node])]


@cache
def _register_longer_than(length: int) -> tuple[int, int]:
    """The width and tap of the narrowest register that visits all its non-zero states."""

    def period(width: int, tap: int) -> int:
        state = 1
        for steps in count(1):
            state = state >> 1 | ((state ^ state >> tap) & 1) << width - 1
            if state == 1:
                return steps
        raise AssertionError

    widths = count(max(2, (length + 1).bit_length()))
    return next((w, tap) for w in widths for tap in range(1, w) if period(w, tap) == 2**w - 1)


def _vertex_elimination(cnf: Cnf, arcs: Links[Node], start: Sequence[Node]) -> None:
    """Remove the nodes one by one, bridging each path through them, and forbid cycles of two.

    Any cycle shrinks to one of two as its nodes go. Taking the node with the fewest neighbours
    first keeps the bridges few.
    """
    reaches = {pair: cnf.new() for pair in arcs}
    neighbours: dict[Node, dict[Node, None]] = defaultdict(dict)
    for (tail, head), arc in arcs.items():
        cnf.add(-arc, reaches[tail, head])
        neighbours[tail][head] = None

    tickets = count()
    queue = [(len(others), next(tickets), node) for node, others in neighbours.items()]
    heapq.heapify(queue)
    while queue:
        degree, _, node = heapq.heappop(queue)
        if node not in neighbours or degree != len(neighbours[node]):
            continue
        others = neighbours.pop(node)
        for u, v in permutations(others, 2):
            if (u, v) not in reaches:
                reaches[u, v] = cnf.new()
                neighbours[u][v] = None
            cnf.add(-reaches[u, node], -reaches[node, v], reaches[u, v])
        for other in others:
            cnf.add(-reaches[other, node], -reaches[node, other])
            del neighbours[other][node]
            heapq.heappush(queue, (len(neighbours[other]), next(tickets), other))


ENCODINGS: dict[str, Callable[[Cnf, Links[Any], Any], None]] = {
    "lfsr": _shift_register,
    "elimination": _vertex_elimination,
}
