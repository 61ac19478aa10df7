"""A model as CP-SAT's protobuf, in its text format. Variable v of the model is number v - 1."""

from collections import Counter
from collections.abc import Iterable, Sequence

from unpuzzle.modelling.cnf import Cnf, written
from unpuzzle.modelling.constraints import Clause, Connected, Count, Route
from unpuzzle.modelling.model import Model


def _references(literals: Iterable[int]) -> list[int]:
    return [literal - 1 if literal > 0 else literal for literal in literals]


def _terms(literals: Sequence[int]) -> tuple[dict[int, int], int]:
    """The number of true literals, as a weight for each variable and a constant."""
    if min(literals, default=1) > 0:
        return Counter(literals), 0
    weights: Counter[int] = Counter()
    for literal in literals:
        weights[abs(literal)] += 1 if literal > 0 else -1
    return {v: weight for v, weight in weights.items() if weight}, sum(v < 0 for v in literals)


class Proto:
    def __init__(self, model: Model, named: bool = False) -> None:
        names = {v: written(name) for name, v in model.names(False).items()} if named else {}
        self.lines = [f'variables {{ name: "{name}" domain: [0, 1] }}' for name in names.values()]
        self.size = len(names)
        self.new(model.size - self.size)
        for constraint in model.constraints:
            match constraint:
                case Clause():
                    self.clause(constraint.literals)
                case Count():
                    self._count(constraint)
                case Route():
                    self._route(constraint)
                case Connected():
                    self._rooted_tree(constraint)
        if model.objective is not None:
            weights, constant = _terms(model.objective)
            terms = f"vars: {_references(weights)} coeffs: {list(weights.values())}"
            self.lines.append(f"objective {{ {terms} offset: {constant} }}")

    def __str__(self) -> str:
        return "\n".join([*self.lines, ""])

    def new(self, count: int, most: int = 1) -> range:
        self.lines += [f"variables {{ domain: [0, {most}] }}"] * count
        self.size += count
        return range(self.size - count + 1, self.size + 1)

    def clause(self, literals: Iterable[int], relation: str = "bool_or") -> None:
        self.lines.append(f"constraints {{ {relation} {{ literals: {_references(literals)} }} }}")

    def extend(self, cnf: Cnf) -> None:
        """With a formula that numbers its variables as this does."""
        self.new(cnf.variables - self.size)
        for clause in cnf.clauses:
            self.clause(clause)

    def _linear(
        self, weights: dict[int, int], domain: list[int], only_if: Iterable[int] = ()
    ) -> None:
        terms = f"vars: {_references(weights)} coeffs: {list(weights.values())} domain: {domain}"
        condition = f"enforcement_literal: {_references(only_if)} " if only_if else ""
        self.lines.append(f"constraints {{ {condition}linear {{ {terms} }} }}")

    def _count(self, count: Count) -> None:
        if not count.allowed:
            return self.clause([])
        (weights, constant), allowed = _terms(count.literals), set(count.allowed)
        bounds = [n for n in allowed for step in (-1, 1) if n + step not in allowed]
        return self._linear(weights, sorted(bound - constant for bound in bounds))

    def _route(self, route: Route) -> None:
        visits = route.edges.visits
        for wanted in [[visits[end]] for end in route.ends] or [list(visits.values())]:
            self.clause(wanted)
        if route.in_one_piece and visits:
            self._circuit(route)
        # The circuit implies this, but stated without directions it propagates sooner.
        for node, edges in route.edges.at.items():
            exits = 2 - route.degree(node)
            self._linear(dict.fromkeys(edges.values(), 1) | {visits[node]: -2}, [-exits, -exits])

    def _circuit(self, route: Route) -> None:
        """A node with an arc to itself is left out. A path returns through a node outside."""
        visits = route.edges.visits
        number = {node: index for index, node in enumerate(visits)}
        arcs = []
        if route.ends:
            (a, b), outside = route.ends, len(number)
            arcs += [(outside, number[a], visits[a]), (number[b], outside, visits[b])]
        arcs += [(number[node], number[node], -visited) for node, visited in visits.items()]
        directions = iter(self.new(2 * len(route.edges)))
        for (a, b), joined in route.edges.items():
            forth, back = next(directions), next(directions)
            arcs += [(number[a], number[b], forth), (number[b], number[a], back)]
            self.clause([forth, back, -joined], "exactly_one")
        tails, heads, literals = map(list, zip(*arcs, strict=True))
        circuit = f"tails: {tails} heads: {heads} literals: {_references(literals)}"
        self.lines.append(f"constraints {{ circuit {{ {circuit} }} }}")

    def _rooted_tree(self, connected: Connected) -> None:
        """Every node in use but the first has a neighbour in use that is less deep."""
        nodes, size = connected.nodes, len(connected.nodes)
        depth = dict(zip(nodes, self.new(size, size), strict=True))
        (earlier,) = self.new(1)
        for node, used in nodes.items():
            so_far, *parents = self.new(1 + len(connected.graph[node]))
            for other, is_parent in zip(connected.graph[node], parents, strict=True):
                self.clause([-is_parent, nodes[other]])
                self._linear({depth[node]: 1, depth[other]: -1}, [1, size], [is_parent])
            for clause in [-used, -earlier, *parents], [-earlier, so_far], [-used, so_far]:
                self.clause(clause)
            earlier = so_far
