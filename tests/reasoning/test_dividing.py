"""The words for regions and shapes on every back end, against brute force."""

from itertools import combinations

import networkx as nx
import pytest

from tests.reasoning import brute_force, test_back_ends
from tests.reasoning.brute_force import chosen, graph_of
from unpuzzle.modelling.constraints import pieces


def areas(case, model, chance):
    graph = graph_of(chance, 4, 5)
    x = model.integers("x", graph, 1, 4)
    case.domains |= {("x", node): range(1, 5) for node in graph}
    given = {node: chance.choice([1, 2, 3, None, None, None, None]) for node in graph}

    def test(v):
        number = v["x"]
        alike = nx.subgraph_view(graph, filter_edge=lambda a, b: number[a] == number[b])
        sizes = {n: len(region) for region in nx.connected_components(alike) for n in region}
        return sizes == number and all(given[n] in (None, number[n]) for n in graph)

    with case.stating(test) as clue:
        model.areas(graph, x, given, clue=clue)


def islands(case, model, chance):
    graph = graph_of(chance, 7, 9)
    land, size, room = case.booleans("land", graph), chance.randint(1, 5), {*graph} - {4}

    def test(v):
        found = list(nx.connected_components(graph.subgraph(chosen(v["land"]))))
        return len(found) == 1 and {0} <= found[0] <= room and len(found[0]) == size

    with case.stating(test) as clue:
        model.regions(graph, land, anchors=[0], sizes={0: size}, within={0: room}, clue=clue)


def shape(case, model, chance):
    x, some = case.booleans("x", range(3)), [*combinations(range(4), 2), (0,), (0, 1, 2)]
    shapes = {kind: chance.sample(some, 3) for kind in "ab"}

    def test(v):
        return tuple(chosen(v["x"])) in set(shapes["a"]) - set(shapes["b"])

    with case.stating(test) as clue:
        kind = model.shape(x, shapes, clue=clue)
        model.add(~kind["b"], clue=clue)


def outlined(case, model, chance):
    graph = graph_of(chance, 5, 6)
    border, is_wanted = case.adopt(model.edges("border", graph)), chance.random() < 0.5
    cells = set(chance.sample(list(graph), min(len(graph), 2)))
    (is_drawn,) = model.outlined(border, [cells])

    def test(v):
        sides = ((len(cells.intersection(edge)), drawn) for edge, drawn in v["border"].items())
        return all(drawn == (ends == 1) for ends, drawn in sides if ends) == is_wanted

    with case.stating(test) as clue:
        model.add(is_drawn if is_wanted else ~is_drawn, clue=clue)


def meet(case, model, chance):
    x, is_wanted = case.booleans("x", range(4)), chance.random() < 0.5
    pairs = chance.sample(list(combinations(x, 2)), chance.randint(0, 3))
    do_meet = model.meet(x, pairs)
    with case.stating(lambda v: any(v["x"][a] & v["x"][b] for a, b in pairs) == is_wanted) as clue:
        model.add(do_meet if is_wanted else ~do_meet, clue=clue)


@pytest.mark.parametrize("case", [areas, islands, shape, outlined, meet])
def test_on_every_back_end(case, monkeypatch):
    monkeypatch.setitem(brute_force.SHAPES, case.__name__, case)
    monkeypatch.setattr(test_back_ends, "SEEDS", 6)
    test_back_ends.test_engines_files_and_the_checker(case.__name__)


def test_a_piece_too_large_for_distances_is_held_by_cuts(monkeypatch):
    monkeypatch.setattr(pieces, "_MOST_DISTANCES", 0)
    test_on_every_back_end(islands, monkeypatch)
