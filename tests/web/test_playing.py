"""Every genre's board, as the page gets it."""

import json

import pytest

from unpuzzle.api import reading
from unpuzzle.models import registry
from unpuzzle.web import jobs, playing

KINDS = [kind.name for kind in registry.working() if playing.has_player(kind)]


def ask(name, verb, **body):
    if not isinstance(body.get("puzzle", ""), str):
        body["puzzle"] = json.dumps(body["puzzle"])
    return json.loads(jobs.encoded(verb, jobs.Job(registry.find(name), body)))


def moves_on(sheet):
    """Each fact that some gesture can mark."""
    for control in sheet["controls"]:
        numbers = range(
            control.get("low", 0), control.get("low", 0) + len(control.get("looks", ()))
        )
        for target in control["targets"]:
            yield from target.get("facts") or (f"{target['stem']},{n}" for n in numbers)


@pytest.mark.parametrize("name", KINDS)
def test_its_gestures_reach_a_solution_and_hints_lead_there(name):
    sheet = playing.opening(registry.find(name))
    puzzle, moves = sheet["puzzle"], set(moves_on(sheet))
    solution = ask(name, playing.reveal, puzzle=puzzle)["marks"]
    own = {fact: value for fact, value in solution.items() if fact in moves}
    written = ask(name, playing.review, puzzle=puzzle, marks=own)["solution"]
    as_text = json.dumps(written)
    assert ask(name, jobs.check, puzzle=puzzle, solution=as_text)["correct"]
    assert ask(name, playing.review, puzzle=puzzle, marks={}).keys() == {"finished"}

    *hints, last = ask(name, playing.steps, puzzle=puzzle, count=500)["steps"]
    assert last["strengths"] in (["It is complete."], ["The track is complete."])
    assert all(len(hint["strengths"]) == 3 and hint["marked"] + hint["area"] for hint in hints)
    told = {fact: value for hint in hints for fact, value in hint["facts"].items()}
    assert "solution" in ask(name, playing.review, puzzle=puzzle, marks=told)

    wrong = min(moves - {fact for fact in solution if solution[fact]})
    (step,) = ask(name, playing.steps, puzzle=puzzle, marks={wrong: True})["steps"]
    assert wrong in step["mistakes"]
    assert step["marked"]


@pytest.mark.parametrize("name", KINDS)
def test_a_puzzle_comes_back_from_its_draft(name):
    kind = registry.find(name)
    draft = ask(name, playing.unpack, puzzle=kind.example)
    shown = ask(name, playing.draft, draft=draft)
    assert reading.parse(name, json.dumps(shown["puzzle"])) == reading.parse(name, kind.example)
    for editor in (editor for editor in shown["editors"] if "places" in editor):
        assert draft["clues"][editor["key"]].keys() <= {f"{r},{c}" for r, c in editor["places"]}
    assert ask(name, playing.verdict, puzzle=shown["puzzle"])["solutions"] == 1

    blank = ask(name, playing.draft, draft={"width": 4, "height": 4, "clues": {}})
    assert blank["fault"] or "solutions" in ask(name, playing.verdict, puzzle=blank["puzzle"])


def test_a_clue_is_finished_when_it_is_kept_and_a_nought_when_it_is_crossed_out():
    def finished(marks):
        return ask("slitherlink", playing.review, puzzle="1../.../..0", marks=marks)["finished"]

    crosses = ["joined,2,2,2,3", "joined,2,2,3,2", "joined,2,3,3,3", "joined,3,2,3,3"]
    assert finished({}) == []
    assert finished({"joined,0,0,0,1": True}) == [[1, 1]]
    assert finished({"joined,0,0,0,1": True, "joined,0,0,1,0": True}) == []
    assert finished(dict.fromkeys(crosses[:3], False)) == []
    assert finished(dict.fromkeys(crosses, False)) == [[5, 5]]


def test_a_sum_is_not_finished_while_a_cell_is_empty():
    def finished(*numbers):
        marks = {f"number,0,{column},{n}": True for column, n in enumerate(numbers)}
        return ask("kakuro", playing.review, puzzle="# # #/\\3 . .", marks=marks)["finished"]

    assert (finished(3), finished(1, 3), finished(1, 2)) == ([], [], [[1, -1]])


def test_a_full_grid_is_told_its_broken_rule_and_the_place():
    rows = "1234", "3412", "2143", "4312"
    marks = {f"number,{r},{c},{n}": True for r, row in enumerate(rows) for c, n in enumerate(row)}
    review = ask("sudoku", playing.review, puzzle="1.../..../..../....", marks=marks)
    assert "column 3" in review["fault"]
    assert review["area"] == [[1, 5], [3, 5], [5, 5], [7, 5]]
    assert sorted(review["marked"]) == [[3, 5], [7, 5]]


def test_a_verdict_draws_what_every_solution_has_and_marks_a_conflict():
    several = ask("sudoku", playing.verdict, puzzle="123./..../..../....")
    assert several["solutions"] == 2
    assert [(text, at["x"]) for _, _, at, text in several["forced"]] == [("4", "350")]
    none = ask("sudoku", playing.verdict, puzzle="1..1/..../.2../....")
    assert (none["solutions"], sorted(none["marked"])) == (0, [[1, 1], [1, 7]])


def test_a_draft_that_is_no_puzzle_yet_says_why():
    draft = {"width": 3, "height": 3, "clues": {"numbers": {"1,1": "1"}}}
    shown = ask("numberlink", playing.draft, draft=draft)
    assert (shown["puzzle"], shown["unread"]) == (None, ["numbers"])
    assert "must stand in two" in shown["fault"]


def test_a_jigsaw_of_a_size_with_no_usual_boxes_can_be_edited():
    puzzle = {"rows": [["."] * 5] * 5, "boxes": [[letter] * 5 for letter in "ABCDE"]}
    shown = ask("sudoku", playing.draft, draft=ask("sudoku", playing.unpack, puzzle=puzzle))
    assert shown["puzzle"]["box"] == "5x1"
