"""Random small models, each with a plain test of an assignment that shares no code with it."""

import operator
from contextlib import contextmanager, nullcontext
from itertools import combinations, groupby, product
from random import Random

import networkx as nx

import unpuzzle
from unpuzzle import kit

SHAPES = {}
RELATIONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


class Case:
    """A test takes `v`, in which `v[word][key]` is a plain number."""

    def __init__(self, shape, seed):
        self.model, self.chance, self.tests = unpuzzle.Model(), Random(f"{shape} {seed}"), []
        self.domains = {}
        SHAPES[shape](self, self.model, self.chance)

    def booleans(self, word, keys, answer=True):
        return self.adopt(self.model.variables(word, keys, answer))

    def adopt(self, family):
        self.domains |= {(family.word, key): (False, True) for key in family}
        return family

    def integers(self, word, count):
        lows = [self.chance.randint(-2, 2) for _ in range(count)]
        highs = [low + self.chance.randint(0, 4) for low in lows]
        self.domains |= {(word, i): range(lows[i], highs[i] + 1) for i in range(count)}
        return self.model.integers(word, range(count), lows.__getitem__, highs.__getitem__)

    @contextmanager
    def stating(self, test):
        """The block states what the test asks, now and then under a condition. It gets a clue."""
        clue, word = len(self.tests), "if" + "f" * len(self.tests)
        switch = self.booleans(word, [0])[0] if self.chance.random() < 0.3 else None
        with nullcontext() if switch is None else self.model.only_if(switch):
            yield clue
        self.tests.append((clue, test if switch is None else lambda v: not v[word][0] or test(v)))

    def assignments(self, clues=None):
        tests = [test for clue, test in self.tests if clues is None or clue in (None, *clues)]
        for values in product(*self.domains.values()):
            v = {word: {} for word in self.model.families}
            for (word, key), value in zip(self.domains, values, strict=True):
                v[word][key] = value
            if all(test(v) for test in tests):
                yield v

    def answer(self, v):
        facts = set()
        for family in self.model.answer_families:
            for key, stem in zip(family, family.stems, strict=True):
                if isinstance(value := v[family.word][key], bool):
                    facts.update([stem] * value)
                else:
                    facts.add((*stem, value))
        return frozenset(facts)

    def answers(self, clues=None):
        return set(map(self.answer, self.assignments(clues)))


def shape(function):
    SHAPES[function.__name__] = function


def graph_of(chance, most_nodes, most_edges):
    if most_nodes >= 6 and chance.random() < 0.3:  # Chance seldom gives two loops that are apart.
        return nx.Graph([(0, 1), (1, 2), (2, 0), (3, 4), (4, 5), (5, 3), (2, 3)])
    graph = nx.empty_graph(chance.randint(1, most_nodes))
    pairs = list(combinations(graph, 2))
    graph.add_edges_from(chance.sample(pairs, min(len(pairs), most_edges - chance.randint(0, 2))))
    return graph


def chosen(values):
    return [key for key, is_true in values.items() if is_true]


def number(case, depth):
    """A function that gives an expression of the model, or a plain number of an assignment."""
    chance, key = case.chance, case.chance.randrange(2)
    if not depth:
        constant = chance.randint(-3, 3)
        return chance.choice(
            [lambda v: v["x"][key]] * 3 + [lambda v: v["b"][key], lambda v: constant]
        )
    a, b, weight = number(case, depth - 1), number(case, depth - 1), chance.randint(-3, 3)
    truth = condition(case, depth - 1)
    return chance.choice(
        [
            lambda v: a(v) + b(v),
            lambda v: a(v) - b(v),
            lambda v: weight * a(v) + b(v),
            lambda v: a(v) * b(v),
            lambda v: abs(a(v)) - 1,
            lambda v: sum([truth(v), -a(v), v["b"][key]]),
        ]
    )


def condition(case, depth):
    chance, key = case.chance, case.chance.randrange(2)
    if not depth and chance.random() < 0.4:
        return lambda v: v["b"][key]
    if not depth or chance.random() < 0.4:
        a, b, relation = number(case, depth), number(case, 0), chance.choice(RELATIONS)
        return lambda v: relation(a(v), b(v))
    p, q = condition(case, depth - 1), condition(case, depth - 1)

    def negated(value):
        return not value if isinstance(value, bool) else ~value

    def implication(v):
        return not p(v) or q(v) if isinstance(v, dict) else kit.all_of([p(v)]).implies(q(v))

    joined = (lambda v, op=op: op(p(v), q(v)) for op in (operator.and_, operator.or_, operator.xor))
    return chance.choice([*joined, lambda v: negated(p(v) & q(v)), implication])


@shape
def expressions(case, model, chance):
    case.integers("x", 2), case.booleans("b", range(2))
    for _ in range(chance.randint(1, 2)):
        with case.stating(test := condition(case, 2)) as clue:
            model.add(test(model), clue=clue)


@shape
def counts(case, model, chance):
    x = case.booleans("x", range(chance.randint(1, 5)))
    helper = case.booleans("helper", "ab"[: chance.randint(0, 2)], answer=False)
    places = [(family.word, key) for family in (x, helper) for key in family]
    for _ in range(chance.randint(0, 3)):
        picked = [
            (*chance.choice(places), chance.random() < 0.5) for _ in range(chance.randint(0, 10))
        ]
        allowed = chance.choice([{1}, {0, 1}, set(chance.sample(range(len(picked) + 3), 3))])

        def test(v, picked=picked, allowed=allowed):
            return sum(v[word][key] == sign for word, key, sign in picked) in allowed

        with case.stating(test) as clue:
            model.count(
                [model[w][k] if sign else -model[w][k] for w, k, sign in picked], allowed, clue
            )


@shape
def sums(case, model, chance):
    x, relation = case.integers("x", chance.randint(1, 4)), chance.choice(RELATIONS)
    weights, bound = [chance.randint(-9, 9) for _ in x], chance.randint(-9, 9)

    def test(v):
        return relation(sum(w * v["x"][i] for i, w in enumerate(weights)), bound)

    with case.stating(test) as clue:
        model.add(test(model), clue=clue)


@shape
def all_different(case, model, chance):
    x = case.integers("x", chance.randint(1, 4))
    total, offsets = chance.choice([None, chance.randint(0, 8)]), [chance.randint(0, 1) for _ in x]

    def terms(v):
        return [v["x"][i] + offset for i, offset in enumerate(offsets)] + [2] * offsets[0]

    with case.stating(
        lambda v: len(set(t := terms(v))) == len(t) and total in (None, sum(t))
    ) as clue:
        model.all_different(terms(model), total=total, clue=clue)
    given = x[0].integer.low
    case.tests.append((None, lambda v: v["x"][0] == given or offsets[-1]))
    model.add((x[0] == given) | bool(offsets[-1]))


@shape
def table(case, model, chance):
    x, b = case.integers("x", 2), case.booleans("b", [0])
    rows = [tuple(chance.randint(0, n) for n in (3, 3, 1)) for _ in range(chance.randint(0, 12))]
    with case.stating(lambda v: (*v["x"].values(), v["b"][0]) in rows) as clue:
        model.table([*x.values(), b[0]], rows, clue=clue)


@shape
def automaton(case, model, chance):
    x, finals = case.integers("x", chance.randint(0, 3)), chance.sample("abc", chance.randint(0, 2))
    moves = {m: chance.choice("abc") for m in product("abc", range(-1, 4)) if chance.random() < 0.8}

    def test(v, state="a"):
        for value in v["x"].values():
            state = moves.get((state, value))
        return state in finals

    with case.stating(test) as clue:
        model.automaton(x, "a", moves, finals, clue=clue)


@shape
def runs(case, model, chance):
    x = case.booleans("x", range(chance.randint(0, 7)))
    lengths = [chance.choice([1, 2, 3, None]) for _ in range(chance.randint(0, 3))]

    def test(v):
        found = [len(list(run)) for is_true, run in groupby(v["x"].values()) if is_true]
        return len(found) == len(lengths) and all(b in (None, a) for a, b in zip(found, lengths))  # noqa: B905

    with case.stating(test) as clue:
        model.runs(x, lengths, clue=clue)


@shape
def element(case, model, chance):
    x = case.integers("x", 3)
    case.tests.append((None, lambda v: 0 <= v["x"][0] <= 2))
    item = model.element([x[1], 1, x[2]], x[0])
    with case.stating(lambda v: [v["x"][1], 1, v["x"][2]][v["x"][0]] >= v["x"][1]) as clue:
        model.add(item >= x[1], clue=clue)


@shape
def extremes(case, model, chance):
    x, gap = case.integers("x", 3), chance.randint(0, 3)
    with case.stating(lambda v: max(v["x"].values()) - min(v["x"][0], v["x"][1], 1) == gap) as clue:
        model.add(model.maximum(x) - model.minimum(x[0], x[1], 1) == gap, clue=clue)


@shape
def placements(case, model, chance):
    shapes = chance.sample([*combinations(range(5), 2), (0,), (3,), (1, 2, 3)], 7)
    spare = case.booleans("spare", [2, 3])

    def test(v):
        covered = sorted(place for each in chosen(v["placed"]) for place in each)
        return covered == [0, 1, *chosen(v["spare"])]

    with case.stating(test) as clue:
        cover = {0: True, 1: True, **spare}
        case.adopt(model.placements("placed", shapes, cover, chance.random() < 0.5, clue=clue))


@shape
def connected(case, model, chance):
    graph, sign = graph_of(chance, 7, 10), chance.random() < 0.5
    nodes = case.booleans("in", graph)

    def test(v):
        return (
            nx.number_connected_components(graph.subgraph(n for n in graph if v["in"][n] == sign))
            < 2
        )

    with case.stating(test) as clue:
        model.connected(graph, nodes if sign else ~nodes, clue=clue)


@shape
def connected_by_edges(case, model, chance):
    graph = graph_of(chance, 4, 5)
    edges = case.adopt(model.edges("edge", graph))
    nodes = case.booleans("in", graph) if chance.random() < 0.5 else None

    def test(v):
        inside = graph if nodes is None else chosen(v["in"])
        (used := nx.Graph(chosen(v["edge"]))).add_nodes_from(inside)
        return set(used) == set(inside) and nx.number_connected_components(used) < 2

    with case.stating(test) as clue:
        model.connected(graph, nodes, edges, clue=clue)


@shape
def no_cycle(case, model, chance):
    edges = case.adopt(model.edges("edge", graph_of(chance, 6, 8)))
    with case.stating(lambda v: not nx.cycle_basis(nx.Graph(chosen(v["edge"])))) as clue:
        model.no_cycle(edges, clue=clue)


def is_route(v, ends, pieces):
    (used := nx.Graph(chosen(v["edge"]))).add_nodes_from(ends)
    is_local = len(used) > 0 and all(degree == 2 - ends.count(n) for n, degree in used.degree)
    return is_local and pieces in (None, nx.number_connected_components(used))


def route(case, model, chance, has_ends):
    edges = case.adopt(model.edges("edge", graph := graph_of(chance, 6, 7)))
    ends, pieces = chance.choices(list(graph), k=2 * has_ends), chance.choice([1, 1, 1, None])
    with case.stating(lambda v: is_route(v, ends, pieces)) as clue:
        model.one_path(edges, *ends, clue=clue) if ends else model.one_loop(edges, clue=clue)
    if pieces is None:
        model.drop("no separate loop")


@shape
def path(case, model, chance):
    route(case, model, chance, has_ends=True)


@shape
def loop(case, model, chance):
    route(case, model, chance, has_ends=False)


@shape
def paths(case, model, chance):
    graph = nx.gnm_random_graph(7, 9, seed=chance.randrange(1000))
    edges, ends = (
        case.adopt(model.edges("edge", graph)),
        chance.sample(range(7), chance.choice([2, 4])),
    )
    pairs = list(zip(ends[::2], ends[1::2], strict=True))

    def test(v):
        used = nx.Graph(chosen(v["edge"]))
        return is_route(v, ends, len(pairs)) and all(nx.has_path(used, *pair) for pair in pairs)

    with case.stating(test) as clue:
        model.paths(edges, pairs, clue=clue)


@shape
def regions(case, model, chance):
    graph, has_edges = graph_of(chance, 4, 5), chance.random() < 0.5
    nodes = case.booleans("in", graph) if not has_edges or chance.random() < 0.3 else None
    edges = case.adopt(model.edges("edge", graph)) if has_edges else None
    anchors = chance.choice([None, chance.sample(list(graph), min(len(graph), 2))])
    sizes = {n: chance.choice([1, 2, 3, None, None]) for n in graph}
    varying = case.integers("size", 1) if chance.random() < 0.4 else None

    def test(v):
        inside = list(graph) if nodes is None else chosen(v["in"])
        used = nx.Graph(chosen(v["edge"])) if has_edges else graph.subgraph(inside).copy()
        used.add_nodes_from(inside)
        told = sizes if varying is None else sizes | {0: v["size"][0]}
        return (set(used) == set(inside) >= set(anchors or ())) and all(
            all(told[n] in (None, len(region)) for n in region)
            and (anchors is None or len(region.intersection(anchors)) == 1)
            and graph.subgraph(region).size() == used.subgraph(region).size()
            for region in nx.connected_components(used)
        )

    with case.stating(test) as clue:
        model.regions(graph, nodes, edges, anchors, sizes | dict(varying or {}), clue=clue)


class Rising(kit.Constraint):
    """A global as a user writes one."""

    def __init__(self, numbers):
        self.numbers = list(numbers)

    def holds(self, value):
        return value(self.numbers) == sorted(value(self.numbers))

    def decompose(self, model):
        slack = model.integers("slack", range(len(self.numbers) - 1), 0, 9)
        model.add(a + slack[i] == self.numbers[i + 1] for i, a in enumerate(self.numbers[:-1]))


@shape
def of_ones_own(case, model, chance):
    x = case.integers("x", 3)
    for some in [0, 1], [1, 2]:
        with case.stating(lambda v, some=some: v["x"][some[0]] <= v["x"][some[1]]) as clue:
            model.add(Rising(x[some]), clue=clue)
