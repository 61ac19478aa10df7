import json

import pytest
from hypothesis import given

import unpuzzle
from tests.models.pegs import brute_force

PLUS = " x\nx.x\nxxx"
ROW = unpuzzle.parse("pegs", "xx.x")


def parse(text, **options):
    return unpuzzle.parse("pegs", text, **options)


@pytest.mark.parametrize(
    "text",
    [
        "#X#\nXOX\nXXX",
        "  *\n* o *\n* * *",
        "My board\n\n     1\n    101\n    111\ngoal: any",
        " ●\n●○●\n●●●",
        " o\no.o\nooo",
        ",x,\nx,.,x\nx,x,x",
        "\tx\t\nx\t.\tx\nx\tx\tx",
        "3x3:OPOPHPPPP",
        "https://example.org/pegs.html#3x3random:OPOPHPPPP",
        '{"start": [" x", "x.x", "xxx"], "goal": null}',
    ],
)
def test_every_form_gives_the_same_puzzle(text):
    assert parse(text) == parse(PLUS)


def test_peg_settles_which_symbol_is_which():
    assert parse(" a\naba\naaa", peg="a") == parse(" o\noxo\nooo", peg="O") == parse(PLUS)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("xx*x", {}, "say with --peg"),
        ("\txx\nxxx.\n\txx", {}, "tab"),
        ("xx.\nxxx\nxxx\n\n...\n.x.\n...", {}, "several boards"),
        ("xx.\nGoal", {}, "no goal is drawn"),
        ("xo.x", {}, "two symbols"),
        ("xx.\nx?x", {}, "line 2: '\\?' is neither"),
        (" x x\nx . x\n x x", {}, "lattice: triangle"),
        ("lattice: triangle\n.\nxxx", {}, "line 3: row 2 of a triangle"),
        ("lattice: hex\nxx.", {}, "square, triangle or hexagonal"),
        ("xx.\ngoal:\n.x", {}, "differ in shape"),
        ("englsh\nfrench", {}, "Did you mean english"),
        ("english", {"vacate": "a1"}, "not a hole"),
        ("3x3:PPH", {}, "3 cells"),
        ("7x7cross#5", {}, "random seed"),
        ("x" * 21 + "\n" + "x" * 380, {}, "limit is 400"),
    ],
)
def test_bad_input_names_its_cause(text, options, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        parse(text, **options)


@given(brute_force.puzzles())
def test_whatever_is_printed_reads_back(puzzle):
    for form in "grid", "json":
        assert parse(unpuzzle.convert(puzzle, form)) == puzzle
    result = unpuzzle.solve(puzzle, "dfs", symmetries=True)
    if result.solution is not None:
        assert unpuzzle.check(puzzle, result.draw(boards=True))
        assert unpuzzle.check(puzzle, json.dumps(result.to_json(boards=True)))


@pytest.mark.parametrize(
    "moves",
    ["a1-c1, d1-b1", "1. A1 to C1\n2. d1→b1", "a1 c1\nd1 b1", "a1xc1 d1b1", "1,1 -> 1,3\n1,4-1,2"],
)
def test_a_persons_moves_are_read(moves):
    assert unpuzzle.check(ROW, moves)


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("a1-c1 a1-c1", "jump 2, a1-c1, is illegal: there is no peg at a1"),
        ("d1-b1", "no peg to jump over at c1"),
        ("a1-b1", "two holes away"),
        ("a1-c1-e1", "e1 is not a hole"),
        ("a1-c1", "leave 2 pegs (c1, d1)"),
    ],
)
def test_the_first_illegal_move_is_named(moves, fault):
    assert fault in unpuzzle.check(ROW, moves).message
