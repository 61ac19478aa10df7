import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings

import unpuzzle
from tests.models.pegs import brute_force
from unpuzzle.base.errors import OutOfTime
from unpuzzle.core.run import Run
from unpuzzle.models.pegs.advice import generate, hints


@settings(max_examples=40)
@given(brute_force.puzzles())
def test_a_hint_knows_whether_it_can_be_won_and_keeps_it_so(puzzle):
    data = unpuzzle.hint(puzzle).data
    assert data["winnable"] == (brute_force.study(puzzle)[0] > 0)
    if "jump" in data:
        after = {(a, b): pegs for a, b, pegs in brute_force.successors(puzzle, puzzle.start)}
        assert brute_force.study(replace(puzzle, start=after[tuple(map(tuple, data["jump"]))]))[0]


@pytest.mark.parametrize("grade", ["easy", "medium", "hard"])
@pytest.mark.parametrize("where", [{}, {"board": "triangle21"}, {"size": (6, 5)}])
def test_generated_problems_are_solvable_and_of_their_grade(grade, where):
    (puzzle,) = unpuzzle.generate("pegs", difficulty=grade, seed=3, **where)
    assert (
        unpuzzle.grade(unpuzzle.parse("pegs", unpuzzle.convert(puzzle, "grid"))).data["grade"]
        == grade
    )


@pytest.mark.parametrize(
    ("size", "difficulty", "remedy"),
    [(2, "easy", "larger size"), (3, "hard", "lower difficulty"), (20, "easy", "smaller board")],
)
def test_a_hopeless_order_ends_with_the_wish_to_loosen(size, difficulty, remedy, monkeypatch):
    monkeypatch.setattr(generate, "_TESTS", 200_000)
    with pytest.raises(unpuzzle.GaveUp, match=remedy):
        next(unpuzzle.generate("pegs", size=size, difficulty=difficulty, seed=1))


def test_a_beam_that_runs_out_of_time_gives_no_grade(monkeypatch):
    puzzle, looks = unpuzzle.parse("pegs", "english"), itertools.count()
    monkeypatch.setattr(Run, "seconds", property(lambda _: next(looks)))
    assert hints.measure(puzzle, Run(10**6))
    for limit in range(1, (needed := next(looks)) - 1, needed // 7):
        looks = itertools.count()
        with pytest.raises(OutOfTime):
            hints.measure(puzzle, Run(limit))
