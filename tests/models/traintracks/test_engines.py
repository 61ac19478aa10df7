import json
from dataclasses import replace

import pytest
from hypothesis import given, settings

import unpuzzle
from tests.models.traintracks import brute_force
from tests.support import EXAMPLE, projected_models, reference
from unpuzzle.core.run import OverBudget
from unpuzzle.encoders.cycles import ENCODINGS
from unpuzzle.models.traintracks.engines.declarative import model_for_arguments
from unpuzzle.models.traintracks.puzzle import End, Puzzle
from unpuzzle.reasoning.engines import sat
from unpuzzle.solvers import cpsat

ENGINES = ["cpsat", "sat", "dfs"]

ONLY_WITH_A_LOOP = [
    "3 3 3\n- - - 3\n. . . 3\n. . . 3\n",
    "  4 3 4 1\nA - - - - B 4\n  . . . . 3\n  . x . . 2\n  . . . . 3",
    "  ? ? ? ? ?\nA - - - - - B 5\n  x x x x x 0\n  . + . . . ?\n  . . . . . ?",
]


def listed(puzzle, engine):
    return sorted(track.rows for track in unpuzzle.solve(puzzle, engine, all=True).solutions)


def exported(puzzle, encoding):
    model = unpuzzle.to_cnf(puzzle, encoding=encoding)
    return sorted(model.decode(true).rows for true in projected_models(model.cnf))


@settings(max_examples=250)
@given(brute_force.puzzles())
def test_engines_and_exports_find_what_brute_force_finds(puzzle):
    truth = brute_force.solutions(puzzle)
    for engine in ENGINES:
        assert listed(puzzle, engine) == truth, engine
    for encoding in ENCODINGS:
        assert exported(puzzle, encoding) == truth, encoding


@settings(max_examples=250)
@given(brute_force.puzzles())
def test_the_later_phases_find_what_brute_force_finds(puzzle):
    """Small grids never use up a budget, so the lemmas would otherwise escape this comparison."""
    truth = brute_force.solutions(puzzle)
    solutions = cpsat.solutions

    def impatient(*arguments, conflicts=None, **parameters):
        if conflicts is not None:
            raise OverBudget
        return solutions(*arguments, **parameters)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sat, "_PLAIN_CONFLICTS", 0)
        patch.setattr(cpsat, "solutions", impatient)
        assert listed(puzzle, "sat") == truth
        assert bool(unpuzzle.solve(puzzle, "cpsat", threads=2).solutions) == bool(truth)
        assert len(unpuzzle.solve(model_for_arguments(puzzle), "sat", all=True).solutions) == len(
            truth
        )


@pytest.mark.parametrize("text", ONLY_WITH_A_LOOP)
def test_a_separate_loop_is_no_solution(text):
    puzzle = unpuzzle.parse("traintracks", text)
    (lax := unpuzzle.to_model(puzzle)).drop("no separate loop")
    assert unpuzzle.solve(lax).status == "solved", "the other rules must allow the loop"
    assert [unpuzzle.solve(puzzle, engine).status for engine in ENGINES] == ["unsolvable"] * 3
    assert [exported(puzzle, encoding) for encoding in ENCODINGS] == [[]] * len(ENCODINGS)


@pytest.mark.parametrize("engine", ENGINES)
def test_paths_across_an_open_grid_number_as_published(engine):
    """OEIS A007764: 184 self-avoiding paths join opposite corners of 4x4 cells."""
    puzzle = Puzzle((None,) * 4, (None,) * 4, (End((0, 0), "W"), End((3, 3), "S")))
    assert unpuzzle.solve(puzzle, engine, all=True).facts == {"solutions": 184, "complete": True}


@pytest.mark.parametrize("record", reference("traintracks/published.jsonl"))
def test_published_puzzles(record):
    puzzle = unpuzzle.parse("traintracks", json.dumps(record))
    engines = ENGINES if max(puzzle.width, puzzle.height) <= 8 else ENGINES[:2]
    found = [[t.rows for t in unpuzzle.solve(puzzle, e, unique=True).solutions] for e in engines]
    model = unpuzzle.to_cnf(puzzle)
    found.append(
        [model.decode(m).rows for _, m in zip("12", projected_models(model.cnf), strict=False)]
    )
    for solutions in found:
        assert len(solutions) == record["solutions"]
        assert len(solutions) != 1 or solutions == [record["solution"]]
    if record["code"]:
        assert unpuzzle.parse("traintracks", record["code"]) == puzzle


def test_dfs_lays_a_track_longer_than_the_recursion_limit():
    puzzle = Puzzle((8,) * 200, (200,) * 8, (End((0, 0), "W"), End((7, 0), "W")))
    snake = {(r, c): "EW" for r in range(8) for c in range(1, 199)}
    assert len(unpuzzle.solve(replace(puzzle, given=snake), "dfs").solution.pieces) == 1600


@pytest.mark.parametrize("engine", ENGINES)
def test_a_list_cut_short_says_so(engine):
    puzzle = Puzzle((None,) * 9, (None,) * 9, (End((0, 0), "W"), End((8, 8), "S")))
    result = unpuzzle.solve(puzzle, engine, time_limit=0.5, all=True)
    assert result.status == "unknown" or result.facts["complete"] is False
    assert "time limit" in result.reason


def test_the_example_has_the_documented_solution():
    result = unpuzzle.solve(unpuzzle.parse("traintracks", EXAMPLE), unique=True)
    assert result.facts["unique"] is True
    assert result.solution.rows[:4] == [".┏━━━┓..", ".┃...┗━┓", ".┃.....┃", "━┛.....┃"]
