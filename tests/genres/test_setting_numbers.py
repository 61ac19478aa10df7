"""New puzzles of the genres of numbers and marks, of plug-ins and of variants."""

import json
from itertools import combinations

import pytest
from pypdf import PdfReader

import unpuzzle
from tests.support import ROOT

VARIANT = ROOT / "examples/antiknight.py"


@pytest.mark.parametrize(
    ("genre", "size", "grade"),
    [
        ("sudoku", 6, "easy"),
        ("killer", 6, "medium"),
        ("calcudoku", 5, "medium"),
        ("futoshiki", 4, "medium"),
        ("skyscrapers", 4, "easy"),
        ("kakuro", "6x5", "easy"),
        ("nonogram", "8x5", "easy"),
        ("akari", "7x6", "medium"),
        ("tents", "8x7", "medium"),
        ("slant", "5x4", "medium"),
    ],
)
def test_a_new_puzzle_is_unique_and_of_its_grade(genre, size, grade, solve):
    order = "--size", size, "--difficulty", grade, "--seed", 1
    (made,) = solve("generate", genre, *order, "--json").objects
    puzzle = unpuzzle.parse(genre, json.dumps(made))
    assert unpuzzle.solve(puzzle, "cpsat", unique=True).facts["unique"]
    assert unpuzzle.grade(puzzle).data["grade"] == grade
    if genre not in ("killer", "calcudoku", "futoshiki"):
        assert unpuzzle.parse(genre, made["url"]) == puzzle


def test_a_kakuro_is_symmetric_and_has_no_run_of_one():
    (puzzle,) = unpuzzle.generate("kakuro", size="7x6", seed=2)
    white = set(puzzle.cells) - set(puzzle.sums)
    assert white == {(5 - r, 6 - c) for r, c in white}
    assert min(map(len, puzzle.stretches(puzzle.sums))) == 2


@pytest.mark.parametrize(
    ("order", "code", "cause"),
    [
        ("sudoku --size 7", 2, "no usual boxes"),
        ("futoshiki --size 4x5", 2, "must be square"),
        ("kakuro --size 1x4", 3, "another size"),
        ("nonogram --size 2 --difficulty expert", 3, "ask for easy"),
    ],
)
def test_a_hopeless_order_says_what_to_change(order, code, cause, solve):
    finished = solve("generate", *order.split(), "--seed", 1)
    assert (finished.code, cause in finished.err) == (code, True)


def test_a_given_that_is_too_large_is_refused(solve):
    finished = solve("sudoku", "1.../..7./.4../...2")
    assert (finished.code, "row 2, column 3 has 7" in finished.err) == (2, True)


def test_a_layer_of_ones_own_needs_only_its_options(solve, tmp_path):
    mines = ROOT / "examples/mines.py"
    made = solve("generate", mines, "--size", 4, "--seed", 1).out
    assert solve(mines, "-", "--unique", "--json", stdin=made).objects[0]["unique"]
    bare = mines.read_text().replace("def options", "def unused").replace("def mines", "def bare")
    (tmp_path / "bare.py").write_text(bare)
    assert "options(board)" in solve("generate", "bare.py").err


def test_a_variant_is_made_saved_and_printed_under_its_own_name(solve, tmp_path):
    made = solve("generate", VARIANT, "--size", 6, "--count", 2, "--seed", 1).out
    (tmp_path / "knights.txt").write_text(made)
    for result in solve(VARIANT, "knights.txt", "--unique", "--json", "--save").objects:
        assert (result["kind"], result["unique"]) == ("antiknight", True)
        for (_, r, c, n), (_, s, d, m) in combinations(result["answer"], 2):
            assert n != m or abs((r - s) * (c - d)) != 2
    assert not solve("sudoku", "knights.txt", "--unique", "--json").objects[0]["unique"]
    assert "antiknight" in solve("history", "list").out
    others = "sudoku", "1.../..3./.4../...2", "kakuro", "https://puzz.link/p?kakuro/3/3/lg-m-9lagcB"
    assert solve("booklet", VARIANT, "knights.txt", *others, "-o", "book.pdf").code == 0
    _, rules, puzzles, _ = (page.extract_text() for page in PdfReader("book.pdf").pages)
    assert rules.count("knight's move apart") == 1
    assert puzzles.startswith("Anti-Knight Sudoku · Sudoku · Kakuro")


@pytest.mark.parametrize(
    ("genre", "puzzle", "change"),
    [
        ("kakuro", "https://puzz.link/p?kakuro/3/3/lg-m-9lagcA", "row 2, column 1 to 21"),
        ("nonogram", '{"rows": [[1, 1], [3], [2]], "columns": [[2], [2], [2]]}', "row 3 to 1"),
        ("calcudoku", '{"rows": ["AA", "BC"], "targets": ["3x .", "1 2"]}', "to 3+"),
        ("killer", '{"rows": ["AA", "BC"], "sums": ["4 .", "1 2"]}', "to 3"),
    ],
)
def test_a_mistyped_total_is_among_the_corrections(genre, puzzle, change, solve):
    (result,) = solve(genre, puzzle, "--json").objects
    assert [each for each in result["corrections"] if each["change"].endswith(change)]
