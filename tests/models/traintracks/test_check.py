import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unpuzzle
from tests.models.traintracks import brute_force

PUZZLE = unpuzzle.parse("traintracks", "42-1420-2221-33SW")
OPEN = unpuzzle.parse("traintracks", "? ? ?\n- - - 3\n. . . ?\n. . . ?")


@pytest.mark.parametrize(
    "text",
    [
        "━┓..\n.┗┓.\n.┏┛.\n.┃..",
        "-+..\n.++.\n.++.\n.|..",
        "Mine\n  1 4 2 0\nA ew sw x x 2\n  x ne sw x 2\n  x se nw x 2\n  x ns x x 1\n  B",
        ",1,4,2,0\nA,-,SW,,,2\n,,NE,SW,,2\n,,SE,NW,,2\n,,|,,,1",
        '["━┓..", ".┗┓.", ".┏┛.", ".┃.."]',
        ["━┓..", ".┗┓.", ".┏┛.", ".┃.."],
        "EW,SW,,\n,NE,SW,\n,SE,NW,\n,NS,,",
        "━┓\n ┗┓\n ┏┛\n ┃",
    ],
)
def test_a_right_solution_is_accepted_however_it_is_written(text):
    assert unpuzzle.check(PUZZLE, text)


@pytest.mark.parametrize(
    ("puzzle", "text", "rule"),
    [
        (PUZZLE, "━┓..\n.┃..\n.┃..\n.┃..", "given piece SW at row 2, column 3 must stay"),
        (PUZZLE, "━┓..\n.┗┓.\n.┏━.\n.┃..", "breaks off at the bottom of row 2, column 3"),
        (PUZZLE, "━┓..\n.┗┓.\n..┗┓\n.┃.┃", "breaks off at the top of row 4, column 2"),
        (OPEN, "━━━\n━━━\n...", "leaves the grid at the left of row 2, column 1"),
        (OPEN, "━━━\n┏┓.\n┗┛.", "separate loop through row 2, column 1"),
        (unpuzzle.parse("traintracks", "2 1 2\n- - - 3\n. . . 2"), "━━━\n...", "row 2 holds 0"),
    ],
)
def test_the_broken_rule_is_named(puzzle, text, rule):
    judgement = unpuzzle.check(puzzle, text)
    assert not judgement
    assert rule in judgement.message


def test_a_grid_of_another_size_is_bad_input():
    with pytest.raises(unpuzzle.InputError, match="2 rows, not 4"):
        unpuzzle.check(PUZZLE, "━┓..\n.┗┓.")


@given(brute_force.puzzles(), st.sampled_from([10, 200]), st.booleans())
def test_whatever_is_printed_is_accepted(puzzle, width, plain):
    result = unpuzzle.solve(puzzle, "dfs", unique=True)
    if result.solution is None:
        assert unpuzzle.parse("traintracks", result.draw(width=width, ascii=plain)) == puzzle
    else:
        assert unpuzzle.check(puzzle, result.draw(width=width, ascii=plain))
        assert unpuzzle.check(puzzle, json.dumps(result.to_json()))
