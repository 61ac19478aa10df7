"""Tables of single vacancies, and boards that are hexagonal or have diagonals."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given

import unpuzzle
from tests.models.pegs import brute_force
from unpuzzle.models.pegs.puzzle import Puzzle
from unpuzzle.models.pegs.theory import position_class
from unpuzzle.models.pegs.theory.symmetry import symmetries


def parse(text, **options):
    return unpuzzle.parse("pegs", text, **options)


@pytest.mark.parametrize(
    ("board", "holes", "published"), [("triangle", 15, 12), ("english", 33, 21)]
)
def test_the_solvable_problems_are_those_in_the_literature(board, holes, published, solve):
    (result,) = solve("pegs", board, "--table", "--json").objects
    turns = symmetries(parse(board))
    solvable = [(tuple(a), tuple(b)) for a, b, status in result["table"] if status == "solved"]
    assert len({min((turn[a], turn[b]) for turn in turns) for a, b in solvable}) == published
    assert (len(result["table"]), result["solvable_problems"]) == (holes**2, published)


@pytest.mark.parametrize("engine", [None, "sat"])
@pytest.mark.parametrize(("lattice", "diagonals", "cells"), brute_force.BOARDS[1:])
def test_a_table_and_its_fewest_moves_agree_with_brute_force(lattice, diagonals, cells, engine):
    holes = frozenset(cells)
    board = Puzzle(holes, holes, None, lattice, diagonals=diagonals)
    facts = unpuzzle.solve(board, engine, table=True, fewest_moves=True).facts
    moves = {
        (tuple(a), tuple(b)): fewest for a, b, fewest, proved in facts["table_moves"] if proved
    }
    for a, b, status in facts["table"]:
        problem = replace(board, start=holes - {tuple(a)}, goal=frozenset([tuple(b)]))
        count, fewest = brute_force.study(problem)
        assert (status == "solved", moves.get((tuple(a), tuple(b)))) == (count > 0, fewest)


def test_a_table_that_runs_out_of_time_says_what_is_undecided(solve):
    finished = solve("pegs", "wiegleb", "--table", "--time-limit", 0.05, "--picture", "table.svg")
    assert (finished.code, "more undecided" in finished.out) == (3, True)


def test_a_table_is_saved_and_shown_again(solve):
    shown = solve("pegs", "triangle", "--table", "--save").out
    assert solve("history", "show", 1).out == shown
    assert solve("history", "import", "-", stdin=solve("history", "export").out).code == 0


@given(brute_force.puzzles())
def test_every_form_and_the_printed_result_keep_the_jumps(puzzle):
    for text in unpuzzle.convert(puzzle, "grid"), unpuzzle.convert(puzzle, "json"):
        assert parse(text) == puzzle
    assert set(parse(unpuzzle.export(puzzle, "pddl")).jumps) == set(puzzle.jumps)
    assert set(parse(str(unpuzzle.solve(puzzle, "dfs"))).jumps) == set(puzzle.jumps)


def test_the_hexagon_is_the_board_that_took_padding_inside_a_triangle():
    hexagon = parse("hexagon")
    padded = frozenset((row + 3, col) for row, col in hexagon.holes)
    assert len(hexagon.jumps) == len(Puzzle(padded, padded, None, "triangle").jumps)
    assert (len(hexagon.holes), len(symmetries(hexagon))) == (37, 12)
    assert unpuzzle.solve(hexagon).status == "solved"


@pytest.mark.parametrize("gap", [" ", "   "])
def test_staggered_rows_may_lean_either_way(gap):
    rows = "x x", " x . x", "x x"
    puzzle = parse(
        "lattice: hexagonal\n"
        + "\n".join(row.replace(" ", gap) for row in rows).replace(
            f"\n{gap}", "\n" + " " * (len(gap) // 2 + 1)
        )
    )
    assert puzzle.holes - puzzle.start == {(1, 2)}
    assert puzzle.start == {(0, 0), (0, 1), (1, 1), (1, 3), (2, 1), (2, 2)}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["lattice: hexagonal\nxxx\nx.x"], "not staggered"),
        (["lattice: hexagonal\nx x x\nx . x"], "not staggered"),
        (["triangle", "--diagonals"], "only a square lattice"),
        (["diagonals: maybe\nxx."], "yes or no"),
    ],
)
def test_what_is_unclear_is_refused(arguments, message, solve):
    finished = solve("pegs", *arguments)
    assert (finished.code, message in finished.err) == (2, True)


def test_the_largest_table_finds_the_classes_once_and_keeps_the_rule_of_three():
    holes = frozenset(product(range(20), repeat=2))
    position_class._classes_of_single_pegs.cache_clear()
    result = unpuzzle.solve(Puzzle(holes, holes), table=True, time_limit=1e-6)
    assert position_class._classes_of_single_pegs.cache_info().misses == 1

    def parities(pegs):
        """Conway's: a jump changes the count on each of three diagonal colours by one."""
        colours = [Counter((r + way * c) % 3 for r, c in pegs) for way in (1, -1)]
        return [(each[0] - each[other]) % 2 for each in colours for other in (1, 2)]

    ends = {hole: parities([hole]) for hole in holes}
    starts = {hole: parities(holes - {hole}) for hole in holes}
    possible = {(a, b) for a, b in product(holes, repeat=2) if starts[a] == ends[b]}
    undecided = {(tuple(a), tuple(b)) for a, b, s in result.facts["table"] if s == "unknown"}
    assert undecided == possible != set()
