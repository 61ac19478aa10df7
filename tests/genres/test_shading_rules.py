"""All the solutions of tiny boards, against a brute force that shares no code with the models."""

import json
from itertools import combinations, groupby, permutations, product
from random import Random

import pytest

import unpuzzle

WAYS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
SIZES = [(1, 1), (1, 5), (2, 4), (3, 3), (3, 3), (4, 2), (3, 3)]


def is_whole(cells):
    reached = list(cells)[:1]
    for r, c in reached:
        reached += {(r + down, c + right) for down, right in WAYS} & cells - set(reached)
    return len(reached) == len(cells)


def are_apart(cells):
    return not any({(r + 1, c), (r, c + 1)} & cells for r, c in cells)


def has_block(cells):
    return any({(r + 1, c), (r, c + 1), (r + 1, c + 1)} <= cells for r, c in cells)


def sees_rightly(clues, white):
    def seen(r, c, down, right):
        return 1 + seen(r + down, c + right, down, right) if (r, c) in white else 0

    return all(
        cell in white and clue in ("?", str(sum(seen(*cell, *way) for way in WAYS) - 3))
        for cell, clue in clues.items()
    )


def hitori(clues, black, white):
    shown = [cell for cell in clues if cell in white and clues[cell] != "?"]
    twins = (
        (a[0] == b[0] or a[1] == b[1]) and clues[a] == clues[b] for a, b in combinations(shown, 2)
    )
    return not any(twins) and are_apart(black) and is_whole(white)


def kurodoko(clues, black, white):
    return are_apart(black) and sees_rightly(clues, white) and is_whole(white)


def cave(clues, black, white):
    height, width = max(black | white)
    around = set(product(range(-1, height + 2), range(-1, width + 2)))
    return sees_rightly(clues, white) and is_whole(white) and is_whole(around - white)


def yinyang(clues, black, white):
    return all((cell in black) == (clue == "b") for cell, clue in clues.items()) and all(
        is_whole(cells) and not has_block(cells) for cells in (black, white)
    )


def tapa(clues, black, white):
    def fits(r, c, clue):
        steps = zip([-1, -1, -1, 0, 1, 1, 1, 0], [-1, 0, 1, 1, 1, 0, -1, -1], strict=True)
        ring = [(r + down, c + right) in black for down, right in steps]
        start = ring.index(min(ring))
        runs = [len(list(run)) for on, run in groupby(ring[start:] + ring[:start]) if on] or [0]
        return len(runs) == len(clue) and any(
            all(told in ("?", str(run)) for told, run in zip(clue, order, strict=True))
            for order in permutations(runs)
        )

    kept = all(cell in white and fits(*cell, clue) for cell, clue in clues.items())
    return kept and is_whole(black) and not has_block(black)


def solutions(genre, height, width, clues, **more):
    rows = [[clues.get((r, c), ".") for c in range(width)] for r in range(height)]
    puzzle = unpuzzle.parse(genre, json.dumps({"rows": rows, **more}))
    assert unpuzzle.parse(genre, unpuzzle.convert(puzzle, "json")) == puzzle
    return puzzle, set(unpuzzle.solve(puzzle, all=True).solutions)


@pytest.mark.parametrize(
    ("keeps", "tokens", "most"),
    [
        (hitori, "1 2 3 4 ?", 9),
        (kurodoko, "1 2 3 4 5 ?", 2),
        (cave, "1 2 3 4 5 ?", 2),
        (yinyang, "w b", 3),
        (tapa, "0 1 2 3 ? 11 1? ?? 12", 1),
    ],
)
def test_all_solutions(keeps, tokens, most):
    chance, counts = Random(0), set()
    for trial, (height, width) in enumerate(SIZES * 3):
        cells = list(product(range(height), range(width)))
        places = chance.sample(cells, min(len(cells), most) * (trial >= len(SIZES) - 2))
        clues = {cell: chance.choice(tokens.split()) for cell in places}
        shadings = (set(s) for size in range(len(cells) + 1) for s in combinations(cells, size))
        truth = {
            frozenset(("shaded", *cell) for cell in black)
            for black in shadings
            if keeps(clues, black, set(cells) - black)
        }
        puzzle, found = solutions(keeps.__name__, height, width, clues)
        assert found == truth, clues
        assert unpuzzle.parse(puzzle.kind, unpuzzle.convert(puzzle, "url")) == puzzle
        counts.add(len(truth))
    assert len(counts) > 3


@pytest.mark.parametrize("clue", ["8", "7", "33", "24", "1?", "113", "2??", "1111", "1???"])
def test_a_whole_ring_of_tapa(clue):
    """The wall would not hang together on so small a board."""
    puzzle, _ = solutions("tapa", 3, 3, {(1, 1): clue})
    assert unpuzzle.parse("tapa", unpuzzle.convert(puzzle, "url")) == puzzle
    model = unpuzzle.to_model(puzzle)
    model.drop("the wall hangs together")
    count = {"8": 1, "7": 8, "33": 4, "24": 8, "113": 8, "2??": 32, "1111": 2, "1???": 2, "1?": 100}
    assert len(unpuzzle.solve(model, all=True).solutions) == count[clue]


def test_links_as_their_format_spells_them():
    tapa = unpuzzle.parse("tapa", "https://puzz.link/p?tapa/7/1/.9ga9bna6d7")
    assert list(tapa.lists.values()) == [
        (None,),
        (1, 1, 1, 1),
        (1, 3),
        (1, 1, 3),
        (1, None),
        (1, 1, 1, 1),
    ]
    hitori = unpuzzle.parse("hitori", "https://puzz.link/p?hitori/4/1/z.%-11")
    assert hitori.numbers == {(0, 0): 35, (0, 2): None, (0, 3): 37}


@pytest.mark.parametrize("clue", ["9", "44", "10", "1112", "x"])
def test_lengths_that_cannot_fit_round_a_cell_are_refused(clue):
    with pytest.raises(unpuzzle.InputError, match="fit round a cell"):
        unpuzzle.parse("tapa", f". {clue}/. .")


@pytest.mark.parametrize("seed", range(25))
def test_what_is_in_sight(seed):
    chance, model = Random(seed), unpuzzle.Model()
    clear = model.variables("clear", range(6))
    rays = [chance.sample(range(6), chance.randint(0, 4)) for _ in range(seed % 7)]
    total = chance.randint(-1, sum(map(len, rays)) + 1)
    model.in_sight([clear[ray] for ray in rays], total)
    truth = {
        frozenset(("clear", key) for key in range(6) if bits[key])
        for bits in product((0, 1), repeat=6)
        if sum([*(bits[key] for key in ray), 0].index(0) for ray in rays) == total
    }
    assert set(unpuzzle.solve(model, "sat", all=True).solutions) == truth
