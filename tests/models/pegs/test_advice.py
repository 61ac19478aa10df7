from dataclasses import replace

import pytest
from hypothesis import given, settings

import unpuzzle
from tests.models.pegs import brute_force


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
