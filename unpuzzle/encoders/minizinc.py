"""A model as MiniZinc to be read: each rule under its name, and each clue beside its constraint."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import Any

from unpuzzle.base.phrases import printable
from unpuzzle.modelling.constraints import NO_SEPARATE_LOOP, Clause, Connected, Count, Route
from unpuzzle.modelling.model import Model

# The library's `connected` adds variables that the answer does not fix, and allows no empty graph.
_ONE_PIECE = """\
% The nodes in use hang together: each but the first has a distance from it, which is one more than
% that of its nearest neighbour. Edge e joins the nodes ends[e, 1] and ends[e, 2].
predicate one_piece(
  array[int] of var bool: node, array[int] of var bool: edge, array[int, int] of int: ends
) = let {
  int: n = length(node);
  array[1..n] of var 0..n - 1: distance;
} in forall(v in 1..n)(
  distance[v] = if node[v] /\\ exists(node[1..v - 1]) then 1 + min([n] ++ [
    if edge[e] then distance[ends[e, 3 - side]] else n endif
    | e in index_set(edge), side in 1..2 where ends[e, side] = v
  ]) else 0 endif
);"""


def write(model: Model) -> str:
    return "\n".join([*_Writer(model).lines(), ""])


class _Writer:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._names = {
            variable: "_".join(map(str, name)).replace("-", "m")
            for name, variable in model.names(answer_only=False).items()
        }

    def lines(self) -> Iterator[str]:
        model = self._model
        yield f"% {printable(model.name)}"
        for word, family in model.families.items():
            yield f"\n% {word}: {'part of the answer' if family.is_answer else 'auxiliary'}"
            shown = " :: add_to_output" * family.is_answer
            yield from (f"var bool: {self._names[v]}{shown};" for v in family.values())
        for rule, constraints in groupby(model.constraints, lambda constraint: constraint.rule):
            yield _heading(rule)
            for constraint in constraints:
                match constraint:
                    case Route():
                        yield from self._route(constraint)
                    case Connected():
                        yield self._connected(constraint)
                    case Clause() | Count():
                        clue = constraint.clue
                        source = "" if clue is None else f"  % {printable(model.describe(clue))}"
                        yield _stated(self._condition(constraint)) + source
        yield "\n" + _wrapped(self._goal())
        if any(isinstance(constraint, Route | Connected) for constraint in model.constraints):
            yield f"\n{_ONE_PIECE}"

    def _literal(self, literal: int) -> str:
        return self._names[literal] if literal > 0 else f"not {self._names[-literal]}"

    def _list(self, literals: Iterable[int]) -> str:
        return f"[{', '.join(map(self._literal, literals))}]"

    def _sum(self, literals: Iterable[int]) -> str:
        return "0" if (listed := self._list(literals)) == "[]" else f"sum({listed})"

    def _condition(self, constraint: Clause | Count) -> str:
        if isinstance(constraint, Clause):
            return " \\/ ".join(map(self._literal, constraint.literals)) or "false"
        total, allowed = self._sum(constraint.literals), list(constraint.allowed)
        if len(allowed) == 1:
            return f"{total} = {allowed[0]}"
        if allowed and len(allowed) == allowed[-1] - allowed[0] + 1:
            return f"{total} in {allowed[0]}..{allowed[-1]}"
        return f"{total} in {{{', '.join(map(str, allowed))}}}"

    def _route(self, route: Route) -> Iterator[str]:
        edges, visits = route.edges, route.edges.visits
        if not route.ends:
            yield _stated(f"exists({self._list(visits.values())})")
        yield from (_stated(self._literal(visits[end])) for end in route.ends)
        for node, around in edges.at.items():
            degree = f"{route.degree(node)} * {self._literal(visits[node])}"
            yield _stated(f"{self._sum(around.values())} = {degree}")
        if route.in_one_piece:
            yield _heading(NO_SEPARATE_LOOP)
            yield self._one_piece(visits, {edge: self._literal(v) for edge, v in edges.items()})

    def _connected(self, connected: Connected) -> str:
        nodes, edges = connected.nodes, dict[tuple[Any, Any], str]()
        for a, others in connected.graph.items():
            for b in others:
                if (b, a) not in edges:
                    edges[a, b] = f"{self._literal(nodes[a])} /\\ {self._literal(nodes[b])}"
        return self._one_piece(nodes, edges)

    def _one_piece(self, nodes: Mapping[Any, int], edges: Mapping[tuple[Any, Any], str]) -> str:
        number = {node: index for index, node in enumerate(nodes, 1)}
        ends = [number[end] for edge in edges for end in edge]
        lists = self._list(nodes.values()), f"[{', '.join(edges.values())}]"
        return _stated(f"one_piece({', '.join(lists)}, array2d(1..{len(edges)}, 1..2, {ends}))")

    def _goal(self) -> str:
        model = self._model
        order = f"bool_search({self._list(model.answer_variables())}, input_order, indomain_max)"
        aim = "satisfy" if model.objective is None else f"minimize {self._sum(model.objective)}"
        return f"solve :: {order} {aim};"


def _heading(rule: str) -> str:
    return f"\n% Rule: {printable(rule)}" if rule else ""


def _stated(condition: str) -> str:
    return _wrapped(f"constraint {condition};")


def _wrapped(text: str) -> str:
    if len(text) <= 100:
        return text
    return textwrap.fill(
        text, 100, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
    )
