"""A model as CNF, whose first variables are the model's own.

That a path, a loop or a region is in one piece is added in one of two ways: by a cut against each
stray piece that turns up, or by a complete encoding.
"""

from collections.abc import Hashable, Iterable, Mapping, Set
from itertools import combinations
from typing import Any

from unpuzzle.base.clock import timed
from unpuzzle.encoders import connectivity
from unpuzzle.encoders.cardinality import one_of, only_if, require_any
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.modelling.constraints import Clause, Connected, Constraint, Count, Route
from unpuzzle.modelling.model import Model

#: Elimination solves faster, until its size on a wide grid outweighs that.
_ELIMINATION_NODES = 900
_MAX_DEGREE_FOR_SQUARES = 4


def local(model: Model, switches: dict[Hashable, int] | None = None) -> Cnf:
    """Everything but "in one piece". `switches` gets a variable that turns on each clue."""
    cnf = Cnf()
    cnf.variables = model.size
    for constraint in timed(model.constraints, 16):
        if switches is None or constraint.clue is None:
            _add(cnf, constraint)
            continue
        if constraint.clue not in switches:
            switches[constraint.clue] = cnf.new()
        with only_if(cnf, switches[constraint.clue]):
            _add(cnf, constraint)
    return cnf


def _add(cnf: Cnf, constraint: Constraint) -> None:
    if isinstance(constraint, Clause):
        require_any(cnf, constraint.literals)
    elif isinstance(constraint, Count):
        one_of(cnf, constraint.allowed, constraint.literals)
    elif isinstance(constraint, Route):
        _nodes_have_two_edges(cnf, constraint)
        if constraint.ends and constraint.in_one_piece:
            _no_squares(cnf, constraint)


def _nodes_have_two_edges(cnf: Cnf, route: Route) -> None:
    visits = route.edges.visits
    for node, visited in timed(visits.items()):
        edges, degree = list(route.edges.at[node].values()), route.degree(node)
        cnf.clauses += [(-edge, visited) for edge in edges]
        if degree <= len(edges) <= _MAX_DEGREE_FOR_SQUARES:
            cnf.clauses += combinations([-edge for edge in edges], degree + 1)
            cnf.clauses += [(-visited, *c) for c in combinations(edges, len(edges) - degree + 1)]
        else:
            with only_if(cnf, visited):
                one_of(cnf, [degree] * (degree <= len(edges)), edges)
    cnf.clauses += [(visits[end],) for end in route.ends]
    if not route.ends:
        require_any(cnf, list(visits.values()))


def _no_squares(cnf: Cnf, path: Route) -> None:
    """Most stray loops on a grid go round four nodes, and those are few enough to list."""
    at, seen = path.edges.at, set()
    for node, edges in timed(at.items()):
        seen.add(node)
        later = [other for other in edges if other not in seen]
        for a, b in combinations(later, 2) if len(later) <= _MAX_DEGREE_FOR_SQUARES else ():
            for across, edge in at[a].items():
                if across in at[b] and across not in seen:
                    cnf.add(-edges[a], -edges[b], -edge, -at[b][across])


def default_encoding(model: Model) -> str:
    graphs = (c.edges.at if isinstance(c, Route) else c.graph for c in model.wholes)
    return "elimination" if max(map(len, graphs), default=0) <= _ELIMINATION_NODES else "lfsr"


def complete(cnf: Cnf, model: Model, encoding: str | None = None) -> None:
    for constraint in model.wholes:
        connectivity.one_piece(cnf, constraint, encoding or default_encoding(model))


def cut(cnf: Cnf, wholes: Iterable[Route | Connected], true: Set[int]) -> int:
    """Rule out the stray pieces of an assignment, and say how many there were."""
    strays = 0
    for constraint in wholes:
        if len(pieces := constraint.pieces(true)) < 2:
            continue
        strays += len(pieces) - 1
        if isinstance(constraint, Route) and constraint.ends:
            for piece in pieces:
                if constraint.ends[0] not in piece:
                    _leads_out(cnf, constraint, piece, None)
            continue
        # Any one of the pieces might be the whole answer, but no two can stay apart.
        largest, *others = sorted(pieces, key=len, reverse=True)
        _leads_out(cnf, constraint, largest, others[0][0])
        for piece in others:
            _leads_out(cnf, constraint, piece, largest[0])
    return strays


def _leads_out(cnf: Cnf, constraint: Route | Connected, piece: list[Any], outsider: Any) -> None:
    """If a node of the piece is in use, and so is the outsider, then so is part of its boundary."""
    inside = set(piece)
    used: Mapping[Any, int]
    if isinstance(constraint, Route):
        used, at = constraint.edges.visits, constraint.edges.at
        boundary = [e for node in piece for other, e in at[node].items() if other not in inside]
    else:
        used, graph = constraint.nodes, constraint.graph
        boundary = [used[other] for node in piece for other in graph[node] if other not in inside]
    in_use = cnf.new()
    cnf.clauses += [(-used[node], in_use) for node in piece]
    cnf.add(-in_use, *([] if outsider is None else [-used[outsider]]), *dict.fromkeys(boundary))
