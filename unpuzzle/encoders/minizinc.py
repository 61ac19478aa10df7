"""A model as MiniZinc to be read: each rule under its name, and each clue beside its constraint."""

import textwrap
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, ClassVar

from unpuzzle.base.phrases import printable
from unpuzzle.encoders.lowering import Lowering
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.all_different import AllDifferent, DistinctSum
from unpuzzle.modelling.constraints.automaton import Automaton
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.constraints.connected import Connected
from unpuzzle.modelling.constraints.count import Count
from unpuzzle.modelling.constraints.forest import NoCycle
from unpuzzle.modelling.constraints.functions import Element, Extreme, Times
from unpuzzle.modelling.constraints.linear import Domain, Sum
from unpuzzle.modelling.constraints.routes import Passage
from unpuzzle.modelling.constraints.table import Table
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.numbers import Integer, Linear
from unpuzzle.modelling.printing import Notation
from unpuzzle.modelling.variables import Family, Integers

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

# Once the edges are chosen this needs no search, unlike the decomposition.
_NO_CYCLE = """\
% The edges in use close no cycle: if leaves are plucked round by round, each node has its turn one
% round after the last but one of its neighbours. Edge e joins the nodes ends[e, 1] and ends[e, 2].
predicate no_cycle(int: n, array[int] of var bool: edge, array[int, int] of int: ends) = let {
  array[1..n] of var 1..n: turn;
} in forall(v in 1..n)(let {
  array[int] of var int: near = [
    edge[e] * turn[ends[e, 3 - side]] | e in index_set(edge), side in 1..2 where ends[e, side] = v
  ];
} in turn[v] = 1 + max([0] ++ [min(near[i], near[j]) | i, j in index_set(near) where i < j]));"""


def write(model: Model) -> str:
    return "\n".join([*_Writer(model).lines(), ""])


def _identifier(name: Name) -> str:
    """Every one ends in a number or in _, as none of MiniZinc's own does."""
    return f"{name[0]}_" + "_".join(map(str, name[1:])).replace("-", "m")


class _Dialect(Notation):
    """A variable that belongs to no family is called aux17, which no family's can be."""

    def __init__(self, families: Iterable[Family[Any, Any]]) -> None:
        super().__init__((), None)
        self.helpers: dict[int, None] = {}
        #: By its literal: a bit of an integer.
        self._bits: dict[int, str] = {}
        for family in families:
            for stem, variable in zip(family.stems, family.values(), strict=True):
                if isinstance(family, Integers):
                    self.declare(variable.integer, _identifier(stem))
                else:
                    self._booleans[variable.literal] = _identifier(stem)

    def declare(self, integer: Integer, name: str) -> None:
        super().declare(integer, name)
        for place, bit in enumerate(integer.literals if integer.is_binary else ()):
            self._bits[bit] = f"(({name} - ({integer.low})) div {1 << place} mod 2 = 1)"

    def is_declared(self, integer: Integer) -> bool:
        return integer.literals[0] in self._integers

    def literal(self, literal: int) -> str:
        if choice := self._choices.get(index := abs(literal)):
            return f"{choice[0]} {'=' if literal > 0 else '!='} {choice[1]}"
        if not (name := self._booleans.get(index) or self._bits.get(index)):
            name, self.helpers[index] = f"aux{index}", None
        return name if literal > 0 else f"not {name}"

    def term(self, literal: int) -> str:
        return f"bool2int({self.literal(literal)})"

    def some(self, items: Sequence[object], noun: str) -> str:
        return f"[{', '.join(map(str, items))}]"


class _Writer(Lowering):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._say = _Dialect(model.families.values())
        self._body: list[str] = []
        self._integers_made: list[str] = []
        self._includes: dict[str, None] = {}
        self._predicates: dict[str, None] = {}
        self._remark = ""

    def lines(self) -> Iterable[str]:
        model = self.model
        for rule, constraints in groupby(model.constraints, lambda constraint: constraint.rule):
            self._body.append(heading := f"\n% Rule: {printable(rule)}" if rule else "")
            for constraint in constraints:
                place = constraint.about if constraint.clue is None else constraint.clue
                self._remark = "" if place is None else f"  % {printable(model.describe(place))}"
                self.post(constraint)
            if self._body[-1] == heading == "":
                self._body.pop()
        goal = self._goal()
        yield f"% {printable(model.name)}"
        yield from (f'include "{name}.mzn";' for name in self._includes)
        for word, family in model.families.items():
            yield f"\n% {word}: {'part of the answer' if family.is_answer else 'auxiliary'}"
            for stem, variable in zip(family.stems, family.values(), strict=True):
                type_ = _range(variable.integer) if isinstance(family, Integers) else "bool"
                yield f"var {type_}: {_identifier(stem)}{' :: add_to_output' * family.is_answer};"
        if made := [*self._integers_made, *(f"var bool: aux{i};" for i in self._say.helpers)]:
            yield from ["\n% What expressions and decompositions need", *made]
        yield from [*self._body, "\n" + _wrapped(goal)]
        yield from (f"\n{predicate}" for predicate in self._predicates)

    def _goal(self) -> str:
        say, searches = self._say, []
        for family in filter(None, self.model.answer_families):
            names = say.some(list(map(_identifier, family.stems)), "")
            if isinstance(family, Integers):
                searches.append(f"int_search({names}, first_fail, indomain_min)")
            else:
                searches.append(f"bool_search({names}, input_order, indomain_max)")
        aim = "satisfy"
        if objective := self.model.objective:
            cost, is_maximised = objective
            aim = "maximize" if is_maximised else "minimize"
            aim += f" {say.linear(cost.times(-1) if is_maximised else cost)}"
        order = searches[0] if len(searches) == 1 else f"seq_search({say.some(searches, '')})"
        return f"solve :: {order} {aim};" if searches else f"solve {aim};"

    def _state(self, condition: str) -> None:
        either = " \\/ ".join([*map(self._say.literal, self._unless), condition])
        self._body.append(_wrapped(f"constraint {either};") + self._remark)

    def _call(self, constraint: Constraint, predicate: str, *arguments: object) -> None:
        """Not every solver's library can suspend a global."""
        if self._unless:
            return constraint.decompose(self)
        self._includes[predicate] = None
        return self._state(f"{predicate}({', '.join(map(str, arguments))})")

    def add_clauses(self, clauses: Sequence[Sequence[int]]) -> None:
        for clause in clauses:
            self._state(" \\/ ".join(map(self._say.literal, clause)) or "false")

    def _tally(self, literals: Iterable[int]) -> str:
        listed = self._say.literals(list(literals))
        return "0" if listed == "[]" else f"sum({listed})"

    def _count(self, count: Count) -> None:
        total, allowed = self._tally(count.literals), list(count.allowed)
        if len(allowed) == 1:
            self._state(f"{total} = {allowed[0]}")
        elif allowed and len(allowed) == allowed[-1] - allowed[0] + 1:
            self._state(f"{total} in {allowed[0]}..{allowed[-1]}")
        else:
            self._state(f"{total} in {{{', '.join(map(str, allowed))}}}")

    def _sum(self, total: Sum) -> None:
        terms, constant = total.linear
        left, low, high = (
            self._say.linear(Linear(terms)),
            total.low - constant,
            total.high - constant,
        )
        if low == high:
            self._state(f"{left} {'=' if total.inside else '!='} {low}")
        elif not total.inside:
            self._state(f"not ({left} in {low}..{high})")
        elif total.low <= total.linear.low:
            self._state(f"{left} <= {high}")
        else:
            is_open = total.high >= total.linear.high
            self._state(f"{left} >= {low}" if is_open else f"{left} in {low}..{high}")

    def _domain(self, domain: Domain) -> None:
        for x in domain.integers:
            if not self._say.is_declared(x):
                self._say.declare(x, name := f"aux{x.literals[0]}")
                self._integers_made.append(f"var {_range(x)}: {name};")

    def _all_different(self, distinct: AllDifferent) -> None:
        if len(distinct.integers) < 2:
            return None
        return self._call(distinct, "all_different", self._say.integers(distinct.integers))

    def _distinct_sum(self, group: DistinctSum) -> None:
        self.post(group.distinct)
        self._sum(Sum(Linear([(1, x) for x in group.distinct.integers]), group.total, group.total))

    def _table(self, table: Table) -> None:
        if not (table.rows and table.integers):
            return table.decompose(self)
        rows = " | ".join(", ".join(map(str, row)) for row in table.rows)
        return self._call(table, "table", self._say.integers(table.integers), f"[| {rows} |]")

    def _automaton(self, automaton: Automaton) -> None:
        """`regular` counts states and values from 1, and has a column for every value."""
        line, moves = automaton.integers, automaton.moves
        if not (line and moves and automaton.finals) or any(x.is_binary for x in line):
            return automaton.decompose(self)
        values = range(min(x.low for x in line), max(x.high for x in line) + 1)
        states = range(max(*moves.values(), *automaton.finals, *(state for state, _ in moves)) + 1)
        rows = (", ".join(str(moves.get((s, v), -1) + 1) for v in values) for s in states)
        shifted = self._say.integers([x.plus(1 - values[0]) for x in line])
        table, finals = f"[| {' | '.join(rows)} |]", {state + 1 for state in automaton.finals}
        return self._call(automaton, "regular", shifted, len(states), len(values), table, 1, finals)

    def _element(self, element: Element) -> None:
        say = self._say
        chosen = f"{say.integers(element.items)}[{say.integer(element.index.plus(1))}]"
        self._state(f"{say.integer(element.result)} = {chosen}")

    def _extreme(self, extreme: Extreme) -> None:
        say, function = self._say, "max" if extreme.is_greatest else "min"
        self._state(f"{say.integer(extreme.result)} = {function}({say.integers(extreme.items)})")

    def _times(self, times: Times) -> None:
        self._state(f"{self._say.integer(times.result)} = {times.formula(self._say)}")

    def _passage(self, passage: Passage) -> None:
        self.add_clauses(passage.musts())
        for node, degree in passage.degrees().items():
            edges, visited = passage.links[node].values(), self._say.term(passage.visits[node])
            self._state(f"{self._tally(edges)} = {degree} * {visited}")

    def _connected(self, connected: Connected) -> None:
        if self._unless:
            return connected.decompose(self)
        say, nodes, links = self._say, connected.nodes, connected.links
        number = {node: index for index, node in enumerate(nodes, 1)}
        pairs = [(a, b) for a in nodes for b in connected.graph[a] if number[a] < number[b]]
        needs = ([links[a][b]] if links else [nodes[a], nodes[b]] for a, b in pairs)
        edges = say.some([" /\\ ".join(map(say.literal, literals)) for literals in needs], "")
        ends = f"array2d(1..{len(pairs)}, 1..2, {[number[end] for pair in pairs for end in pair]})"
        self._predicates[_ONE_PIECE] = None
        return self._state(f"one_piece({say.literals(list(nodes.values()))}, {edges}, {ends})")

    def _no_cycle(self, forest: NoCycle) -> None:
        if self._unless or not forest.edges:
            return forest.decompose(self)
        number: dict[Any, int] = {}
        listed = [number.setdefault(end, len(number) + 1) for edge in forest.edges for end in edge]
        edges = self._say.literals(list(forest.edges.values()))
        ends = f"array2d(1..{len(forest.edges)}, 1..2, {listed})"
        self._predicates[_NO_CYCLE] = None
        return self._state(f"no_cycle({len(number)}, {edges}, {ends})")

    NATIVE: ClassVar = {
        "AllDifferent": _all_different,
        "Automaton": _automaton,
        "Connected": _connected,
        "Count": _count,
        "DistinctSum": _distinct_sum,
        "Domain": _domain,
        "Element": _element,
        "Extreme": _extreme,
        "NoCycle": _no_cycle,
        "Passage": _passage,
        "Strand": _connected,
        "Sum": _sum,
        "Table": _table,
        "Times": _times,
    }


def _range(x: Integer) -> str:
    return f"{x.low}..{x.high}"


def _wrapped(text: str) -> str:
    if len(text) <= 100:
        return text
    return textwrap.fill(
        text, 100, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False
    )
