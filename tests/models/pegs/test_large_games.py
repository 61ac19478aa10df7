"""What only large games reach, made to happen on small ones, where brute force knows the truth."""

import json
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

import unpuzzle
from tests.models.pegs import brute_force
from tests.support import reference
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.check import broken_rule
from unpuzzle.models.pegs.engines import beam, compiled, levels, meet, portfolio, sat, sides
from unpuzzle.models.pegs.engines.steps import finish
from unpuzzle.models.pegs.theory.pagodas import pagodas
from unpuzzle.models.pegs.theory.symmetry import symmetries

GAMES = brute_force.puzzles().filter(lambda puzzle: puzzle.length > 0)
FAR_AWAY = frozenset((row, col) for row in range(10, 17) for col in range(10))


@contextmanager
def patched(module, **values):
    with pytest.MonkeyPatch.context() as patch:
        for name, value in values.items():
            patch.setattr(module, name, value)
        yield


def assert_true_of(puzzle, plan):
    assert (plan is not None) == (brute_force.study(puzzle)[0] > 0)
    assert plan is None or broken_rule(puzzle, plan) is None


@pytest.mark.parametrize("more_holes", [frozenset(), FAR_AWAY], ids=["in a word", "past 64 holes"])
@given(puzzle=GAMES)
def test_pruning_every_level_loses_no_plan(more_holes, puzzle):
    puzzle = replace(puzzle, holes=puzzle.holes | more_holes)
    with patched(sides, _PRUNED_FROM=1):
        assert_true_of(puzzle, meet.plan(puzzle, Run()))


def test_no_jump_raises_a_pagoda_and_they_rule_positions_out():
    english = unpuzzle.parse("pegs", "english")
    holes = sorted(english.holes)
    losses = np.array(
        [[(h in (j.source, j.over)) - (h == j.target) for h in holes] for j in english.jumps]
    )
    ends = np.array([[hole in english.goal for hole in holes]], int)
    positions = (np.random.default_rng(0).random((50, len(holes))) < 0.25).astype(int)
    weights = pagodas(losses, ends, positions)
    assert (weights @ losses.T >= 0).all()
    assert ((weights * positions).sum(axis=1) < weights @ ends[0]).sum() > 25


@given(GAMES)
def test_the_kernels_count_as_brute_force_does(puzzle):
    with patched(levels, _COMPILED_FROM=1), patched(compiled, _CHUNK=4, _PILE=256):
        result = unpuzzle.solve(puzzle, "meet", count_solutions=True, fewest_moves=True)
    assert (result.facts["solutions"], result.to_json().get("moves")) == brute_force.study(puzzle)


@pytest.mark.parametrize("compiled_from", [1, 10**9])
@given(puzzle=GAMES)
def test_pruning_from_both_ends_keeps_the_fewest_moves(compiled_from, puzzle):
    with patched(levels, _COMPILED_FROM=compiled_from), patched(sides, _PRUNED_FROM=1):
        result = unpuzzle.solve(puzzle, "meet", fewest_moves=True)
    assert result.to_json().get("moves") == brute_force.study(puzzle)[1]


@pytest.mark.parametrize("board", ["english", "french", "wiegleb", "triangle"])
@pytest.mark.parametrize("threads", [1, 2])
def test_the_kernels_list_the_levels_that_numpy_lists(board, threads):
    puzzle = unpuzzle.parse("pegs", board)

    def listed(compiled_from):
        game = levels.Levels(puzzle, puzzle.jumps, symmetries(puzzle), Run(threads=threads))
        level = game.array([game.board.start])
        with patched(levels, _COMPILED_FROM=compiled_from):
            for _ in range(8):
                level = game.neighbours(level)
            return level.tolist(), game.neighbours(level, backwards=True).tolist()

    assert listed(1) == listed(10**9)


@settings(max_examples=40)
@given(GAMES)
def test_a_widening_beam_ends_with_the_truth(puzzle):
    with patched(beam, _WIDTHS=(1, 2, 10**6)):
        assert_true_of(puzzle, finish(beam.widening(puzzle, Run())))


@pytest.mark.parametrize("first", [{"_HEAD_START": 0, "_GROWTH": 0}, {"_SMALL": 0}])
@settings(max_examples=40)
@given(puzzle=GAMES)
def test_whoever_takes_over_gives_the_truth(first, puzzle):
    def stuck(puzzle, run):
        while True:
            yield 10**6

    with patched(portfolio, **first), patched(sat, steps=stuck):
        result = unpuzzle.solve(puzzle)
    assert result.status != "unknown"
    assert_true_of(puzzle, result.solution)
    assert result.solution is None or result.engine in ("meet", "beam")


def test_sat_goes_on_when_the_positions_do_not_fit_in_memory():
    puzzle = unpuzzle.parse("pegs", "triangle", vacate="b3", finish="a1")
    assert unpuzzle.solve(puzzle).engine == "meet"
    with patched(levels, _MAX_BYTES=0), patched(beam, _WIDTHS=()):
        result = unpuzzle.solve(puzzle, time_limit=2)
    assert (result.engine, result.status in ("unsolvable", "unknown")) == ("sat", True)


@pytest.mark.parametrize("record", reference("pegs/midgame.jsonl"))
def test_reference_positions_are_decided_alike_each_time(record):
    puzzle = unpuzzle.parse("pegs", json.dumps(record))
    first, second = (unpuzzle.solve(puzzle, threads=1) for _ in range(2))
    assert first.status == ("solved" if record["solvable"] else "unsolvable")
    assert (first.engine, first.solution) == (second.engine, second.solution)
