"""Hints, mistakes, slips and grades, as they follow from any genre's rules."""

import json
import re

import pytest

import unpuzzle
from tests.genres.test_every_genre import each_genre, example
from tests.reasoning.soundness import each_step_is_forced_by_its_reason
from unpuzzle import kit

EASY_SUDOKU = ".3....19..9..352.....8.23.....5.8...4.8.7.5.6...6.4.....49.7.....548..1..79....4."


def facts_of(hints):
    return [fact for hint in hints for fact in hint.data["facts"]]


@each_genre
def test_a_walkthrough_is_sound_complete_and_in_words(genre):
    puzzle = example(genre)
    model, answer = unpuzzle.to_model(puzzle), unpuzzle.solve(puzzle).solution
    *hints, last = unpuzzle.walkthrough(puzzle)
    assert (last.reason, bool(hints)) == ("It is complete.", True)
    assert all((tuple(fact) in answer) == value for *fact, value in facts_of(hints))
    for hint in hints:
        assert not re.search(r"\w[\[(]|\bNone\b|\(\d|  ", hint.reason), hint.reason
        assert all(
            each["rule"] in model.rules and each["place"] for each in hint.data["constraints"]
        )
    assert unpuzzle.hint(puzzle, progress=facts_of(hints)).reason == "It is complete."
    assert each_step_is_forced_by_its_reason(model)


@each_genre
def test_a_hints_drawing_is_progress_and_a_wrong_mark_is_found(genre):
    puzzle = example(genre)
    hints = list(unpuzzle.walkthrough(puzzle))[:-1]
    for ascii in False, True:
        drawn = hints[len(hints) // 2].render(kit.Style(ascii=ascii))
        after = unpuzzle.hint(puzzle, progress=drawn)
        placed = [fact for fact in facts_of(hints[: len(hints) // 2 + 1]) if fact[-1]]
        assert after.status == "solved"
        assert not [fact for fact in after.data["facts"] if fact in placed]
    *right, (*fact, value) = facts_of(hints)[:3]
    wrong = unpuzzle.hint(puzzle, progress=[*right, [*fact, not value]])
    assert (wrong.status, wrong.data["mistakes"]) == ("unsolvable", [[*fact, not value]])
    assert wrong.picture("svg").startswith(b"<svg")


def test_an_easy_sudoku_takes_a_step_a_cell():
    *hints, _ = unpuzzle.walkthrough(puzzle := unpuzzle.parse("sudoku", EASY_SUDOKU))
    assert len(hints) <= EASY_SUDOKU.count(".")
    assert re.fullmatch(r"\w+ \d needs an? \d, and only .* can take it\. So .*", hints[0].reason)
    assert unpuzzle.grade(puzzle).data["grade"] == "easy"


def test_a_weaker_hint_keeps_the_rest_to_itself(solve):
    where, why, what = (
        solve("hint", "sudoku", EASY_SUDOKU, "--strength", strength, "--json").objects[0]
        for strength in ("where", "why", "what")
    )
    assert [where["reason"], why["reason"], what["reason"]] == what["strengths"]
    assert (where["facts"], why["facts"], len(what["facts"])) == ([], [], 1)
    assert "needs" not in json.dumps(where)


def test_marks_that_clash_only_together():
    hint = unpuzzle.hint(
        unpuzzle.parse("sudoku", "1.../..../..../...."), progress=".22./..../..../...."
    )
    assert hint.reason.startswith("Each of your marks is in some solution")
    assert len(hint.data["mistakes"]) == 1


@pytest.mark.parametrize(
    ("progress", "cause"),
    [
        ("[[1, 2]]", "answer"),
        ('[["shaded", 0, 0]]', "no mark"),
        ("12/34", "2 rows"),
        ("q" * 16, "'q'"),
    ],
)
def test_progress_that_cannot_be_read_is_refused(progress, cause, solve):
    finished = solve("hint", "sudoku", "1.../..3./.4../...2", "--progress", progress)
    assert (finished.code, cause in finished.err) == (2, True)


def test_a_mistyped_clue_is_among_the_corrections(solve):
    (result,) = solve("slitherlink", "332./2.../..3./.2.0", "--json").objects
    assert [3, 3] in result["conflict"]
    for correction in result["corrections"]:
        mended = unpuzzle.solve(
            unpuzzle.parse("slitherlink", json.dumps(correction["puzzle"])), unique=True
        )
        assert mended.facts["unique"] == correction["unique"]
    assert any("the 0 at row 4, column 4" in each["change"] for each in result["corrections"])


def test_a_changed_model_is_hinted_on_its_board():
    model = unpuzzle.to_model(unpuzzle.parse("sudoku", "1.../..../..../...."))
    with model.rule("the corners add up to 12"):
        model.add(sum(model["number"][(0, 0), (0, 3), (3, 0), (3, 3)]) == 12)
    hint = unpuzzle.hint(model)
    assert "the corners add up to 12" in [each["rule"] for each in hint.data["constraints"]]
    assert "┌" in str(hint)


def test_a_number_that_is_no_longer_given_is_no_premise():
    model = unpuzzle.to_model(unpuzzle.parse("sudoku", "1423/3214/2341/41.."))
    model.drop("the given numbers stay")
    assert not facts_of(unpuzzle.walkthrough(model))


def test_a_step_of_two_clues_says_what_each_adds():
    puzzle = unpuzzle.parse("kakuro", r"# 3\ 4\/\4 . ./\3 . .")
    first = unpuzzle.hint(puzzle).reason
    assert first.count(" means that row ") == 2
    assert ".." not in first
