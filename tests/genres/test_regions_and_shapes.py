"""All the answers of tiny boards, against brute force that shares no code with the models."""

from itertools import product
from random import Random

import networkx as nx
import pytest

import unpuzzle
from unpuzzle.boards import shapes
from unpuzzle.drawing.style import Style
from unpuzzle.modelling import numbers
from unpuzzle.models import registry


def grid(text):
    rows = text.split("/")
    marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
    return nx.grid_2d_graph(len(rows), len(rows[0])), {c: m for c, m in marks.items() if m != "."}


def pieces(graph, cells):
    return list(nx.connected_components(graph.subgraph(cells)))


def divisions(graph, left=None):
    """Every way to cut a grid into connected regions."""
    left = frozenset(graph) if left is None else left
    if not left:
        yield []
        return
    regions = grown = {frozenset([min(left)])}
    while grown := {r | {b} for r in grown for a in r for b in graph[a] if b in left - r}:
        regions = regions | grown
    for region in regions:
        yield from ([region, *rest] for rest in divisions(graph, left - region))


def borders(graph, regions):
    apart = (sorted(e) for e in graph.edges if not any(set(e) <= region for region in regions))
    return frozenset(("border", *a, *b) for a, b in apart)


def shadings(graph, test):
    for bits in product((0, 1), repeat=len(graph)):
        if test(shaded := {cell for cell, bit in zip(graph, bits, strict=True) if bit}):
            yield frozenset(("shaded", *cell) for cell in shaded)


def box(cells):
    return [max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True)]


def has_block(cells):
    return any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= cells for r, c in cells)


def has_one_number(region, marks):
    return [marks[cell] for cell in region if cell in marks] in (["?"], [str(len(region))])


def rooms_of(graph, marks):
    cells = ([cell for cell in marks if marks[cell] == letter] for letter in set(marks.values()))
    return [room for same in cells for room in pieces(graph, same)]


def fillomino(graph, marks):
    for regions in divisions(graph):
        size = {cell: len(region) for region in regions for cell in region}
        if all(marks[cell] in ("?", str(size[cell])) for cell in marks) and all(
            size[fact[1:3]] != size[fact[3:]] for fact in borders(graph, regions)
        ):
            yield frozenset(("number", *cell, n) for cell, n in size.items())


def shikaku(graph, marks):
    for regions in divisions(graph):
        if all(has_one_number(r, marks) and len(r) == box(r)[0] * box(r)[1] for r in regions):
            yield borders(graph, regions)


def galaxies(graph, marks):
    def is_galaxy(region):
        if len(held := region & marks.keys()) != 1:
            return False
        ((r, c),) = held
        s, d = r + (marks[r, c] in "v+"), c + (marks[r, c] in ">+")
        return (r, d) in region and region == {(r + s - y, c + d - x) for y, x in region}

    return (borders(graph, rs) for rs in divisions(graph) if all(map(is_galaxy, rs)))


def nurikabe(graph, marks):
    return shadings(
        graph,
        lambda sea: (
            sea.isdisjoint(marks)
            and not has_block(sea)
            and len(pieces(graph, sea)) < 2
            and all(has_one_number(island, marks) for island in pieces(graph, graph.nodes - sea))
        ),
    )


def norinori(graph, marks):
    rooms = rooms_of(graph, marks)
    return shadings(
        graph,
        lambda shaded: (
            all(len(room & shaded) == 2 for room in rooms)
            and all(len(piece) == 2 for piece in pieces(graph, shaded))
        ),
    )


def lits(graph, marks):
    rooms = rooms_of(graph, marks)

    def letter(cells):
        """The longest line and the most neighbours tell the four apart."""
        lines = (sum(cell[axis] == n for cell in cells) for axis in (0, 1) for n in range(9))
        return max(lines), max(degree for _, degree in graph.subgraph(cells).degree)

    def test(shaded):
        shapes = [room & shaded for room in rooms]
        if {*map(len, shapes)} != {4} or has_block(shaded):
            return False
        named = {cell: (index, letter(s)) for index, s in enumerate(shapes) for cell in s}
        return all(len(pieces(graph, s)) == 1 for s in [shaded, *shapes]) and all(
            named[a] == named[b] or named[a][1] != named[b][1]
            for a, b in graph.subgraph(shaded).edges
        )

    return shadings(graph, test)


BOARDS = {
    fillomino: [".", "2", "....", ".../...", "3.?/..1", "2../.../..2", "4../..4", "9./.."],
    shikaku: ["1", ".", "2.?.", "?../..?", "2../.?./..2", ".3./.../3.3", "4./.4"],
    galaxies: ["o", ".", ".>..", "o../.../..o", "..o/.o./o..", "+.v/...", ".o./ooo/.o.", ">../..."],
    nurikabe: ["1", "...", "../..", "?.?.", "3../.../..2", "?../.../..?", "5.../...2", "12/.."],
    norinori: ["A", "AA", "AABBA", "AAA/AAA", "AAB/ABB/CCC", "AAAA/ABBA/CCCC"],
    lits: ["AAAA", "AA/AA", "AAA/AAA/AAA", "AAAA/AABB/BBBB", "AAAAAAB/ABBBBBB", "AAAABBBB"],
}


def all_answers(genre, text):
    return set(unpuzzle.solve(unpuzzle.parse(genre, text), all=True).solutions)


@pytest.mark.parametrize("truth", BOARDS, ids=lambda truth: truth.__name__)
def test_tiny_boards(truth):
    counts = set()
    for text in BOARDS[truth]:
        answers, puzzle = set(truth(*grid(text))), unpuzzle.parse(truth.__name__, text + "/")
        assert set(unpuzzle.solve(puzzle, all=True).solutions) == answers, text
        counts.add(min(len(answers), 2))
        facts = sorted(frozenset().union(*answers))
        for answer in sorted(answers, key=sorted)[:3]:
            assert unpuzzle.check(puzzle, answer)
            for fact in Random(0).sample(facts, min(len(facts), 4)):
                assert bool(unpuzzle.check(puzzle, answer ^ {fact})) == (answer ^ {fact} in answers)
    assert counts == {0, 1, 2}


def test_fillomino_with_numbers_in_binary(monkeypatch):
    monkeypatch.setattr(numbers, "MOST_CHOICES", 3)
    text = "2../.../..3"
    assert all_answers("fillomino", text) == set(fillomino(*grid(text)))


def test_a_fillomino_wall_parts_two_regions_in_every_form():
    puzzle = unpuzzle.parse("fillomino", "https://puzz.link/p?fillomino/3/2/lg4")
    assert set(puzzle.walls) == {((0, 0), (0, 1)), ((0, 2), (1, 2))}
    answers = unpuzzle.solve(puzzle, all=True).solutions
    sizes = {a: {fact[1:3]: fact[3] for fact in a} for a in fillomino(*grid(".../..."))}
    assert set(answers) == {
        a for a, n in sizes.items() if n[0, 0] != n[0, 1] and n[0, 2] != n[1, 2]
    }
    kind = registry.find("fillomino")
    texts = [unpuzzle.convert(puzzle, form) for form in ("grid", "json", "url")]
    texts += [kind.draw(puzzle, answers[0], Style(ascii=plain)) for plain in (False, True)]
    assert all(unpuzzle.parse("fillomino", text).walls == puzzle.walls for text in texts)


def test_a_black_dot_stays_black():
    puzzle = unpuzzle.parse("galaxies", "+b . v\n. . .")
    assert unpuzzle.convert(puzzle, "url").endswith("tentaisho/3/2/l5e")
    kind = registry.find("galaxies")
    for text in unpuzzle.convert(puzzle, "grid"), kind.draw(puzzle, None, Style(ascii=True)):
        assert unpuzzle.parse("galaxies", text) == puzzle


@pytest.mark.parametrize(
    ("genre", "text", "cause"),
    [
        ("galaxies", ".>/..", "row 1, column 2 is on the edge"),
        ("galaxies", "+./.o", "two dots lie on row 2, column 2"),
        ("galaxies", "o7/..", "is not a dot"),
        ("fillomino", "1 .\n. .\nwalls:\nx .\n. .", "is not a wall"),
    ],
)
def test_a_bad_puzzle_is_refused_with_the_cause(genre, text, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        unpuzzle.parse(genre, text)


def test_what_fillominos_numbers_force_at_a_glance_loses_no_answer():
    answers, chance = sorted(fillomino(*grid(".../.../...")), key=sorted), Random(0)
    for answer in chance.sample(answers, 25):
        given = chance.sample(sorted(answer), chance.randint(3, 5))
        marks = {fact[1:3]: str(fact[3]) for fact in given}
        text = "/".join("".join(marks.get((r, c), ".") for c in range(3)) for r in range(3))
        assert all_answers("fillomino", text) == {a for a in answers if a.issuperset(given)}, text


def test_it_gives_up_on_more_rectangles_than_it_can_hold(monkeypatch):
    monkeypatch.setattr(shapes, "_MOST_CELLS", 20)
    result = unpuzzle.solve(unpuzzle.parse("shikaku", ".../.?./..."))
    assert result.status.value == "unknown"
