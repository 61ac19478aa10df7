"""Genres of numbers and marks: all the answers of tiny boards, against the rules in plain code."""

import json
import math
from functools import cache
from itertools import combinations, permutations, product
from random import Random

import networkx as nx
import pytest

import unpuzzle
from tests.genres.test_every_genre import reads_back
from tests.support import ROOT
from unpuzzle import kit

MAKERS = {}


def maker(function):
    """It gives a random puzzle as JSON, and all its answers."""
    MAKERS[function.__name__] = function


def cells_of(height, width):
    return list(product(range(height), range(width)))


def grid(height, width, tokens):
    return [[str(tokens.get((r, c), ".")) for c in range(width)] for r in range(height)]


def some(chance, items, share):
    return [item for item in items if chance.random() < share]


def subsets(cells):
    return (set(each) for size in range(len(cells) + 1) for each in combinations(cells, size))


def rooms_of(chance, height, width, share=0.4):
    graph = nx.grid_2d_graph(height, width)
    graph.remove_edges_from(some(chance, list(graph.edges), 1 - share))
    rooms = list(map(sorted, nx.connected_components(graph)))
    return rooms, grid(height, width, {c: f"r{n}" for n, room in enumerate(rooms) for c in room})


@cache
def latin_squares(side):
    squares = [()]
    for _ in range(side):
        squares = [
            (*rows, row)
            for rows in squares
            for row in permutations(range(1, side + 1))
            if all(a != b for above in rows for a, b in zip(above, row, strict=True))
        ]
    return [{(r, c): rows[r][c] for r, c in cells_of(side, side)} for rows in squares]


def numbered(fillings):
    return [[("number", *cell, n) for cell, n in filling.items()] for filling in fillings]


def marked(word, sets):
    return [[(word, *cell) for cell in cells] for cells in sets]


def are_apart(cells):
    return all(math.dist(a, b) >= 2 for a, b in combinations(cells, 2))


def beside(cell, cells):
    return [other for other in cells if math.dist(cell, other) == 1]


@maker
def killer(chance):
    rooms, rows = rooms_of(chance, 4, 4, 0.3)
    box = chance.choice([(2, 2), (2, 2), (4, 1)])
    squares = [
        s
        for s in latin_squares(4)
        if len({(r // box[1], c // box[0], n) for (r, c), n in s.items()}) == 16
    ]
    hidden, cages = chance.choice(squares), some(chance, rooms, 0.4)
    sums = {cage[-1]: chance.choice([sum(map(hidden.get, cage))] * 3 + ["?"]) for cage in cages}
    puzzle = {"rows": rows, "sums": grid(4, 4, sums), "box": "{}x{}".format(*box)}
    return puzzle, numbered(
        s
        for s in squares
        if all(len(set(map(s.get, cage))) == len(cage) for cage in cages)
        and all(sums[cage[-1]] in ("?", sum(map(s.get, cage))) for cage in cages)
    )


@maker
def calcudoku(chance):
    def labels(square, cage):
        head, *rest = sorted(map(square.get, cage), reverse=True)
        made = {"+": head + sum(rest), "x": head * math.prod(rest), "-": head - sum(rest)}
        made |= {} if head % math.prod(rest) else {"/": head // math.prod(rest)}
        return [f"{n}{shown}" for sign, n in made.items() if n >= 0 for shown in (sign, "?")]

    squares = latin_squares(side := chance.choice([1, 3, 4, 4]))
    (rooms, rows), hidden = rooms_of(chance, side, side, 0.3), chance.choice(squares)
    told = [(cage, chance.choice(labels(hidden, cage))) for cage in some(chance, rooms, 0.6)]
    puzzle = {"rows": rows, "targets": grid(side, side, {cage[0]: text for cage, text in told})}
    return puzzle, numbered(s for s in squares if all(t in labels(s, cage) for cage, t in told))


@maker
def futoshiki(chance):
    signs = dict.fromkeys(cells_of(4, 4), "")
    pairs = [chance.sample(pair, 2) for pair in some(chance, nx.grid_2d_graph(4, 4).edges, 0.2)]
    for less, more in pairs:
        signs[min(less, more)] += ("<>" if less[0] == more[0] else "^v")[less > more]
    puzzle = {"rows": grid(4, 4, {(1, 2): 3}), "signs": grid(4, 4, signs)}
    return puzzle, numbered(
        s for s in latin_squares(4) if s[1, 2] == 3 and all(s[a] < s[b] for a, b in pairs)
    )


@maker
def skyscrapers(chance):
    def seen(square, side, i):
        line = [square[(j, i) if side in ("top", "bottom") else (i, j)] for j in range(size)]
        line = line if side in ("top", "left") else line[::-1]
        return sum(all(n > other for other in line[:j]) for j, n in enumerate(line))

    size, sides = chance.choice([1, 3, 4, 4]), ["top", "bottom", "left", "right"]
    told = {end: chance.randint(1, 3) for end in some(chance, product(sides, range(size)), 0.25)}
    puzzle = {side: [told.get((side, i)) for i in range(size)] for side in sides}
    return puzzle, numbered(
        s for s in latin_squares(size) if all(seen(s, *end) == n for end, n in told.items())
    )


@maker
def ripple(chance):
    rooms, rows = rooms_of(chance, *chance.choice([(1, 6), (2, 3), (3, 2)]), 0.6)
    orders = product(*(permutations(room) for room in rooms))
    fillings = ({c: n for room in order for n, c in enumerate(room, 1)} for order in orders)
    return {"rows": rows}, numbered(
        f
        for f in fillings
        if not any(
            f[a] == f[b] >= math.dist(a, b) and (a[0] == b[0] or a[1] == b[1])
            for a, b in combinations(f, 2)
        )
    )


@maker
def akari(chance):
    def sees(a, b):
        rows, columns = (range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True))
        return 1 in (len(rows), len(columns)) and black.keys().isdisjoint(product(rows, columns))

    cells = cells_of(*(size := chance.choice([(1, 1), (1, 6), (3, 3), (3, 4)])))
    black = {cell: chance.choice(["#", "#", 0, 1, 2]) for cell in some(chance, cells, 0.3)}
    white = [cell for cell in cells if cell not in black]
    return {"rows": grid(*size, black)}, marked(
        "light",
        (
            lights
            for lights in subsets(white)
            if not any(sees(*pair) for pair in combinations(lights, 2))
            and all(any(sees(cell, light) for light in lights) for cell in white)
            and all(n in ("#", len(beside(cell, lights))) for cell, n in black.items())
        ),
    )


@maker
def starbattle(chance):
    side = chance.choice([1, 4, 5, 5])
    seeds = chance.sample(cells := cells_of(side, side), side)
    room = {cell: min(seeds, key=lambda seed: math.dist(seed, cell)) for cell in cells}
    graph = nx.grid_2d_graph(side, side)
    graph.remove_edges_from([(a, b) for a, b in graph.edges if room[a] != room[b]])
    rooms = list(nx.connected_components(graph))
    placings = (set(enumerate(columns)) for columns in permutations(range(side)))
    return {"rows": grid(side, side, {c: seeds.index(room[c]) for c in cells})}, marked(
        "star", (s for s in placings if are_apart(s) and all(len(s & r) == 1 for r in rooms))
    )


@maker
def tents(chance):
    height, width = chance.choice([(1, 7), (3, 4), (4, 4)])
    trees = chance.sample(cells := cells_of(height, width), chance.randint(0, 3))
    top, left = ([chance.choice([0, 1, 1, *"????????"]) for _ in range(n)] for n in (width, height))
    pitched = product(*(beside(tree, set(cells) - set(trees)) for tree in trees))
    puzzle = {"top": top, "left": left, "rows": grid(height, width, dict.fromkeys(trees, "T"))}
    return puzzle, marked(
        "tent",
        (
            tents
            for tents in pitched
            if are_apart(tents)
            and all(n in ("?", sum(r == i for r, _ in tents)) for i, n in enumerate(left))
            and all(n in ("?", sum(c == i for _, c in tents)) for i, n in enumerate(top))
        ),
    )


@maker
def slant(chance):
    height, width = chance.choice([(1, 1), (1, 4), (2, 3), (3, 3)])
    corners = cells_of(height + 1, width + 1)
    told = {corner: chance.choice([0, 1, 1, 2, "?"]) for corner in some(chance, corners, 0.2)}
    ways = [
        [((r, c), (r + 1, c + 1)), ((r, c + 1), (r + 1, c))] for r, c in cells_of(height, width)
    ]
    return {"rows": grid(height + 1, width + 1, told)}, [
        [("joined", *a, *b) for a, b in edges]
        for edges in product(*ways)
        if all(n in ("?", sum(corner in edge for edge in edges)) for corner, n in told.items())
        and nx.is_forest(nx.Graph(edges))
    ]


@pytest.mark.parametrize("genre", MAKERS)
def test_all_answers_of_tiny_boards(genre):
    solvable = 0
    for seed in range(12):
        data, answers = MAKERS[genre](Random(seed))
        puzzle, truth = unpuzzle.parse(genre, json.dumps(data)), set(map(frozenset, answers))
        found = unpuzzle.solve(puzzle, all=True).solutions
        assert set(found) == truth, data
        if found:
            reads_back(puzzle, found[0])
            solvable += 1
    assert solvable > 2


@pytest.mark.parametrize("genre", [*MAKERS, "sudoku", "kakuro", "nonogram"])
def test_the_sample_has_one_answer(genre):
    puzzle = unpuzzle.parse(genre, (ROOT / f"puzzles/{genre}/sample.txt").read_text())
    (answer,) = unpuzzle.solve(puzzle, unique=True).solutions
    reads_back(puzzle, answer)


def test_a_killer_keeps_its_jigsaw_boxes_and_its_givens_in_a_drawing():
    data = {"rows": ["AABB", "CCBB", "CCDD", "EEEE"], "sums": ["3...", "....", "....", "...."]}
    data |= {"boxes": ["AAAB", "CABB", "CCDB", "CDDD"], "numbers": ["1...", *["...."] * 3]}
    puzzle = unpuzzle.parse("killer", json.dumps(data))
    reads_back(puzzle, unpuzzle.solve(puzzle).solution)


@pytest.mark.parametrize(
    ("genre", "text", "cause"),
    [
        ("skyscrapers", ". 1 2 .\n1 . . 2\n2 . . 1\n. 2 1 .", "after top:"),
        ("skyscrapers", "top: 1 2 3\nbottom: 1 2\nleft: . . .", "bottom has 2 places"),
        ("skyscrapers", "top: 1 2 3\nleft: . .", "must be square"),
        ("tents", "top: 1 0\nleft: 1 0\nT..\n...", "are 3x2"),
        ("futoshiki", "signs:\n. <\n. .", "no cell after it"),
        ("futoshiki", "signs:\n= .\n. .", "not a sign"),
        ("calcudoku", "AA\nBB\n\n3+ 1-\n. .", "second number"),
        ("calcudoku", "AA\nBB\n\n3% .\n. .", "such as 7"),
        ("ripple", "https://puzz.link/p?ripple/4/4/6d8cd81g3j55j2h0100", "holes"),
        ("akari", "5./..", "from 0 to 4"),
        ("starbattle", "https://puzz.link/p?starbattle/5/5/p6ro6dka", "number of stars"),
    ],
)
def test_a_bad_puzzle_is_refused_with_its_cause(genre, text, cause):
    with pytest.raises(kit.InputError, match=cause):
        unpuzzle.parse(genre, text)


def test_a_tree_without_a_tent_is_named():
    puzzle = unpuzzle.parse("tents", "top: . . .\nleft: . .\nT . .\n. . T")
    assert "the tree at row 2, column 3" in str(unpuzzle.check(puzzle, {("tent", 1, 0)}))
