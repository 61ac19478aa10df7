"""All the solutions of tiny boards, against a brute force that shares no code with the models."""

from functools import cache
from itertools import combinations, pairwise, product
from random import Random

import networkx as nx
import pytest

import unpuzzle
from tests.genres.test_every_genre import reads_back
from tests.genres.test_shading_rules import WAYS, are_apart, solutions

SIZES = [(1, 1), (1, 4), (2, 2), (2, 5), (3, 3), (3, 4), (4, 4), (4, 4), (4, 3)]


def trials():
    chance = Random(0)
    for height, width in SIZES * 4:
        yield chance, height, width, list(product(range(height), range(width)))


def some(chance, cells, least, most):
    return chance.sample(cells, min(len(cells), chance.randint(least, most)))


@cache
def loops(height, width):
    return list(nx.simple_cycles(nx.grid_2d_graph(height, width)))


def joined(*paths):
    return frozenset(("joined", *min(two), *max(two)) for path in paths for two in pairwise(path))


def closed(loop):
    return joined([*loop, loop[0]])


def test_masyu():
    def keeps(loop, cell, pearl):
        def is_straight(at):
            before, after = loop[(at - 1) % len(loop)], loop[(at + 1) % len(loop)]
            return before[0] == after[0] or before[1] == after[1]

        at = loop.index(cell)
        beside = is_straight(at - 1) and is_straight(at + 1)
        return (is_straight(at), beside) == (pearl == "w", pearl == "b")

    for chance, height, width, cells in trials():
        pearls = {cell: chance.choice("wwb") for cell in some(chance, cells, 0, 2)}
        assert solutions("masyu", height, width, pearls)[1] == {
            closed(loop)
            for loop in loops(height, width)
            if all(cell in loop and keeps(loop, cell, pearl) for cell, pearl in pearls.items())
        }


def test_yajilin():
    def keeps(shaded, r, c, clue):
        down, right = dict(zip("^v<>", WAYS, strict=True)).get(clue[1:], (0, 0))
        count = sum((r + n * down, c + n * right) in shaded for n in range(1, 5))
        return clue[0] in ("?", str(count))

    tokens = ["?", "?>", *map("".join, product("01", "^v<>"))]
    for chance, height, width, cells in trials():
        arrows = {cell: chance.choice(tokens) for cell in some(chance, cells, 0, 2)}
        truth = set()
        for loop in filter(arrows.keys().isdisjoint, loops(height, width)):
            shaded = set(cells).difference(loop, arrows)
            if are_apart(shaded) and all(keeps(shaded, *at, clue) for at, clue in arrows.items()):
                truth.add(closed(loop) | {("shaded", *cell) for cell in shaded})
        puzzle, found = solutions("yajilin", height, width, arrows)
        assert found == truth
        assert unpuzzle.parse("yajilin", unpuzzle.convert(puzzle, "url")) == puzzle


def test_countryroad():
    for chance, height, width, cells in trials():
        grid = nx.grid_2d_graph(height, width)
        rooms = list(nx.voronoi_cells(grid, some(chance, cells, 1, 4)).values())
        room_of = {cell: "ABCD"[index] for index, room in enumerate(rooms) for cell in room}
        told = chance.randint(1, len(rooms[0])) if chance.random() < 0.5 else None
        numbers = [
            [told if (r, c) == min(rooms[0]) else None for c in range(width)] for r in range(height)
        ]
        assert solutions("countryroad", height, width, room_of, numbers=numbers)[1] == {
            closed(loop)
            for loop in loops(height, width)
            if told in (None, len(rooms[0].intersection(loop)))
            and all(a in loop or b in loop for a, b in grid.edges if room_of[a] != room_of[b])
            and sorted(
                room_of[b] for a, b in pairwise([*loop, loop[0]]) if room_of[a] != room_of[b]
            )
            == list("ABCD"[: len(rooms)] * (len(rooms) > 1))
        }


def test_numberlink():
    def ways(grid, pairs):
        if not pairs:
            yield frozenset()
            return
        free = grid.subgraph(set(grid).difference(*pairs[1:])).copy()
        for path in nx.all_simple_paths(free, *pairs[0]):
            rest = grid.subgraph(set(grid) - set(path)).copy()
            yield from (joined(path) | others for others in ways(rest, pairs[1:]))

    for chance, height, width, cells in trials():
        ends = some(chance, cells, len(cells) // 4, 7)
        pairs = list(zip(ends[::2], ends[1::2], strict=False))
        numbers = {cell: number for number, pair in enumerate(pairs, 1) for cell in pair}
        truth = set(ways(nx.grid_2d_graph(height, width), pairs))
        assert solutions("numberlink", height, width, numbers)[1] == truth


@pytest.mark.parametrize("most", [1, 2, 4])
def test_hashi(most):
    def water(a, b):
        return set(product(range(a[0], b[0] + 1), range(a[1], b[1] + 1))) - {a, b}

    chance, solved = Random(most), 0
    crossing = [(0, 0), (0, 1), (1, 0), (1, 2), (2, 1), (2, 2)]
    for size in [1, 2, 3, 4, 4, 5, 5, 0]:
        islands = sorted(chance.sample(list(product(range(3), repeat=2)), size)) or crossing
        in_line = [(a, b) for a, b in combinations(islands, 2) if a[0] == b[0] or a[1] == b[1]]
        spans = [span for span in in_line if water(*span).isdisjoint(islands)]
        told = dict.fromkeys(islands, "?") | {i: chance.randint(1, most + 1) for i in islands[1:3]}
        truth = set()
        for counts in product(range(most + 1), repeat=len(spans)):
            built = {span: count for span, count in zip(spans, counts, strict=True) if count}
            if (
                all(told[i] in ("?", sum(built[s] for s in built if i in s)) for i in islands)
                and not any(water(*a) & water(*b) for a, b in combinations(built, 2))
                and nx.is_connected(nx.Graph([*built, *zip(islands, islands, strict=True)]))
            ):
                truth.add(frozenset(("bridges", *a, *b, n) for (a, b), n in built.items()))
        puzzle, found = solutions("hashi", 3, 3, told, most_bridges=most)
        assert found == truth
        for answer in sorted(found, key=sorted)[-2:]:
            reads_back(puzzle, answer)
            solved += 1
    assert solved > 3


def test_bridges_that_are_drawn_amiss_are_not_passed_over():
    puzzle = unpuzzle.parse("hashi", "1.1/...")
    _, top, bridge, gap, *rest = str(unpuzzle.solve(puzzle)).splitlines()
    with pytest.raises(unpuzzle.InputError, match="not drawn the whole way"):
        unpuzzle.check(puzzle, "\n".join([top, bridge.replace("─", " ", 1), gap, *rest]))
    with pytest.raises(unpuzzle.InputError, match="does not run between two islands"):
        unpuzzle.check(puzzle, "\n".join([top, bridge, gap.replace("   ", " │ ", 1), *rest]))
    assert not unpuzzle.check(
        unpuzzle.parse("hashi", "?.?/..."), {("bridges", 0, 0, 0, 2, n) for n in (1, 2)}
    )


def test_a_hunch_finds_an_answer_and_rules_none_out():
    model = unpuzzle.Model()
    on = model.variables("on", range(8))
    model.count(on, 1)
    plain = unpuzzle.export(model)
    for guess in on[5], on[6]:  # Together they are false, so the second is dropped.
        with model.hunch():
            model.add(guess)
    assert unpuzzle.solve(model, "sat").solution == {("on", 5)}
    assert unpuzzle.solve(model, "sat", unique=True).facts["unique"] is False
    assert len(unpuzzle.solve(model, "sat", all=True).solutions) == 8
    assert unpuzzle.check(model, {("on", 0)})
    assert unpuzzle.export(model) == plain


def test_only_a_flag_that_changes_the_drawing_is_accepted():
    link = "https://puzz.link/p?yajilin/{}3/2/a41b610a"
    puzzle = unpuzzle.parse("yajilin", link.format("b/"))
    assert puzzle == unpuzzle.parse("yajilin", ". →1 ./. 16n .")
    for flags in "o/", "ob/":
        with pytest.raises(unpuzzle.InputError, match="variant"):
            unpuzzle.parse("yajilin", link.format(flags))


@pytest.mark.parametrize(
    ("genre", "text", "cause"),
    [
        ("numberlink", "1.2/..1", "the 2 at row 1, column 3 stands in 1 cell"),
        ("numberlink", "1.1/..1", "stands in 3 cells"),
        ("numberlink", "https://puzz.link/p?numlin/2/1/..", "has no partner"),
        ("yajilin", ". 2/. .", "a number and one of"),
        ("hashi", "most_bridges: 5\n1.1", "from 1 to 4"),
    ],
)
def test_bad_puzzles_are_refused(genre, text, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        unpuzzle.parse(genre, text)
