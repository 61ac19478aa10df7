"""With no engine named, engines take turns."""

import pytest
from hypothesis import given, settings

import unpuzzle
from benchmarks.sparse_tracks import sparse_puzzle
from tests.models.traintracks import brute_force
from tests.support import EXAMPLE
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.models.traintracks.engines import anneal
from unpuzzle.reasoning import search
from unpuzzle.reasoning.portfolio import in_turn


def test_a_later_turn_adds_only_what_is_new():
    def cut_short(*solutions):
        yield from solutions
        raise OverBudget

    turns = [("first", cut_short(1, 2)), ("second", cut_short()), ("third", iter([3, 2, 1, 4]))]
    run = Run()
    assert (list(in_turn(lambda found: turns, run)), run.engine) == ([1, 2, 3, 4], "third")


@settings(max_examples=120)
@given(brute_force.puzzles())
def test_handing_over_at_once_finds_what_brute_force_finds(puzzle):
    truth = brute_force.solutions(puzzle)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_FIRST_CONFLICTS", 0)
        patch.setattr(anneal, "_LARGE", 0)
        patch.setattr(anneal, "_SPARSE", 1)
        assert sorted(track.rows for track in unpuzzle.solve(puzzle, all=True).solutions) == truth
        found = unpuzzle.solve(puzzle, unique=True).solutions
    assert len(found) == min(len(truth), 2)


@given(brute_force.puzzles())
def test_annealing_finds_only_solutions_and_proves_nothing(puzzle):
    found = []
    with pytest.raises(unpuzzle.GaveUp):
        found.extend(track.rows for track in anneal.tracks(puzzle, Run(), 10**6))
    assert all(rows in brute_force.solutions(puzzle) for rows in found)


def test_the_result_names_the_engine_that_answered():
    easy, sparse = unpuzzle.parse("traintracks", EXAMPLE), sparse_puzzle(26, 0)
    first, second = (unpuzzle.solve(sparse, threads=1) for _ in range(2))
    assert (unpuzzle.solve(easy).engine, first.engine) == ("cpsat", "anneal")
    assert unpuzzle.check(sparse, first.solution)
    assert first.solution == second.solution


def test_a_named_engine_hands_over_to_no_other():
    result = unpuzzle.solve(sparse_puzzle(40, 0), "cpsat", time_limit=2, threads=1)
    assert (result.engine, result.status) == ("cpsat", "unknown")
