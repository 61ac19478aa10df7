"""Random small models, each with a plain test of an assignment that shares no code with it."""

from itertools import combinations, product
from typing import NamedTuple

import networkx as nx
from hypothesis import strategies as st

import unpuzzle


class Case(NamedTuple):
    model: unpuzzle.Model
    #: Each constraint's clue, and a function from the true variables to whether it holds.
    tests: list

    def assignments(self, clues=None):
        tests = [test for clue, test in self.tests if clues is None or clue in (None, *clues)]
        for values in product([False, True], repeat=self.model.size):
            true = {variable for variable, value in enumerate(values, 1) if value}
            if all(test(true) for test in tests):
                yield true

    def answer(self, true):
        return frozenset(name for name, variable in self.model.names().items() if variable in true)

    def answers(self, clues=None):
        return {self.answer(true) for true in self.assignments(clues)}


def held(literals, true):
    return sum(literal in true if literal > 0 else -literal not in true for literal in literals)


@st.composite
def graphs(draw, most_nodes, most_edges):
    graph = nx.empty_graph(draw(st.integers(1, most_nodes)))
    pairs = draw(st.permutations(list(combinations(graph, 2))))
    graph.add_edges_from(pairs[: most_edges - draw(st.integers(0, most_edges))])
    if len(graph) == 6 and draw(st.booleans()):  # Chance seldom gives two loops that are apart.
        graph = nx.Graph([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (2, 3)])
    return graph


def is_route(edges, ends, whole, true):
    used = nx.Graph([edge for edge, variable in edges.items() if variable in true])
    used.add_nodes_from(ends)
    return (
        len(used) > 0
        and set(used) == {node for node, variable in edges.visits.items() if variable in true}
        and all(degree == 2 - ends.count(node) for node, degree in used.degree)
        and (not whole or nx.is_connected(used))
    )


@st.composite
def cases(draw, shape):
    case = Case(model := unpuzzle.Model(), [])
    if shape in ("path", "loop"):
        graph = draw(graphs(6, 7))
        ends = draw(st.tuples(*[st.sampled_from(list(graph))] * 2)) if shape == "path" else ()
        edges = model.one_path(graph, *ends) if ends else model.one_loop(nx.to_dict_of_lists(graph))
        if not (whole := draw(st.integers(0, 3)) < 3):
            model.drop("no separate loop")
        case.tests.append((None, lambda true: is_route(edges, ends, whole, true)))
    elif shape == "connected":
        graph = draw(graphs(7, 10))
        sign, variables = draw(st.sampled_from([1, -1])), model.variables("in", graph)
        model.connected(graph, nodes := {node: sign * v for node, v in variables.items()})

        def hangs_together(true):
            part = graph.subgraph(node for node in graph if held([nodes[node]], true))
            return nx.number_connected_components(part) <= 1

        case.tests.append((None, hangs_together))
    else:
        model.variables("x", range(draw(st.integers(1, 6))))
        model.variables("helper", "ab"[: draw(st.integers(0, 2))], answer=False)

    literal = st.sampled_from([sign * v for v in range(1, model.size + 1) for sign in (1, -1)])
    for clue in range(draw(st.integers(0, 4 if shape == "counts" else 2))):
        literals = draw(st.lists(literal, max_size=9))
        if draw(st.booleans()):
            allowed = draw(st.sets(st.integers(0, len(literals) + 1), min_size=1))
            model.count(literals, allowed, clue=clue)
        else:
            allowed, literals = range(1, 4), literals[:3]
            model.clause(*literals, clue=clue)
        case.tests.append((clue, lambda true, ls=literals, ok=allowed: held(ls, true) in ok))
    return case
