import json
import subprocess
from dataclasses import replace
from statistics import median

import pytest
from hypothesis import given, settings

import unpuzzle
from tests.models.traintracks import brute_force
from tests.support import EXAMPLE, SAMPLES, program, reference
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice import deductions, steps
from unpuzzle.models.traintracks.advice.explain import model_for_arguments
from unpuzzle.models.traintracks.advice.lattice import Lattice
from unpuzzle.models.traintracks.puzzle import GLYPHS, End, Puzzle
from unpuzzle.reasoning.clues import minimal_conflict

PUZZLE = unpuzzle.parse("traintracks", EXAMPLE)


def followed(puzzle, facts):
    """What a player would write down after a hint."""
    data = json.loads(unpuzzle.convert(puzzle, "json"))
    for row, col, fact in facts:
        data.setdefault("given" if fact in GLYPHS else fact, []).append(
            [row, col, fact][: 2 + (fact in GLYPHS)]
        )
    return unpuzzle.parse("traintracks", json.dumps(data))


def holds(fact, rows):
    row, col, what = fact
    return rows[row][col] in {"track": "━┃┏┓┗┛", "empty": ".", **GLYPHS}[what]


def only(puzzle, clues):
    cols, rows = ([None] * n for n in (puzzle.width, puzzle.height))
    for what, where, count in clues:
        if what != "cell":
            (rows if what == "row" else cols)[where] = count
    bare = Puzzle(tuple(cols), tuple(rows), puzzle.ends)
    return followed(bare, [[*where, mark] for what, where, mark in clues if what == "cell"])


@settings(max_examples=200)
@given(brute_force.puzzles())
def test_hints_and_conflicts_agree_with_brute_force(puzzle):
    truth, steps = brute_force.solutions(puzzle), list(unpuzzle.walkthrough(puzzle))
    assert all(holds(fact, rows) for step in steps for fact in step.data["facts"] for rows in truth)
    assert (steps[-1].reason == "The track is complete.") == (len(truth) == 1)
    if not truth:
        conflict = unpuzzle.explain(puzzle, None).data["conflict"]
        assert not brute_force.solutions(only(puzzle, conflict))
        assert all(
            brute_force.solutions(only(puzzle, [c for c in conflict if c != out]))
            for out in conflict
        )


@pytest.mark.parametrize("record", reference("traintracks/published.jsonl")[::6])
def test_hints_asked_one_by_one_solve_published_puzzles(record):
    puzzle = unpuzzle.parse("traintracks", json.dumps(record))
    while (
        record["solutions"] == 1
        and len(puzzle.cells) <= 150
        and (facts := unpuzzle.hint(puzzle).data["facts"])
    ):
        assert all(holds(fact, record["solution"]) for fact in facts)
        puzzle = followed(puzzle, facts)
    if record["solutions"] == 1 and len(puzzle.cells) <= 150:
        assert len(puzzle.given) == sum(record["cols"])
    else:
        assert unpuzzle.hint(puzzle).status == ("solved" if record["solutions"] else "unsolvable")


def test_without_the_rules_the_solver_names_clues_that_force_a_cell(monkeypatch):
    monkeypatch.setattr(steps, "GRADES", {})
    advice = unpuzzle.hint(PUZZLE)
    assert advice.data["rule"] == "solver"
    assert holds(advice.data["facts"][0], unpuzzle.solve(PUZZLE).solution.rows)
    assert advice.reason.count("column") + advice.reason.count("row") <= 8


def test_a_hint_has_a_reason_and_a_grid_that_reads_back():
    advice = unpuzzle.hint(PUZZLE)
    assert advice.reason == "Row 8 already has its 1 piece, so the rest of it is empty."
    assert unpuzzle.parse("traintracks", str(advice)) == followed(PUZZLE, advice.data["facts"])


def test_a_players_wrong_mark_is_pointed_out():
    advice = unpuzzle.hint(followed(PUZZLE, [[0, 1, "SE"], [0, 2, "EW"], [7, 5, "track"]]))
    assert (advice.status, advice.data["mistakes"]) == ("unsolvable", [[7, 5, "track"]])


@pytest.mark.parametrize(
    "slipped",
    [
        "54-14134544-54234341-48EW.53SW",
        "54-14134544-54234341-48EW.63NE",
        "54-14134544-52434341-48EW.53NE",
    ],
)
def test_a_slip_is_explained_after_the_verdict(slipped, solve):
    out = solve("traintracks", slipped).out
    assert out.index("Unsolvable") < out.index("conflict:" if "conflict:" in out else "conflict,")
    assert unpuzzle.parse("traintracks", out) == unpuzzle.parse("traintracks", slipped)
    (result,) = solve("traintracks", slipped, "--json").objects
    assert PUZZLE in [
        unpuzzle.parse("traintracks", json.dumps(c["puzzle"])) for c in result["corrections"][:3]
    ]
    assert (
        "conflict" not in solve("traintracks", slipped, "--json", "--explain-limit", 0).objects[0]
    )


def test_a_conflict_that_rests_on_the_shape_of_the_grid_is_minimal():
    """The track would go up through row 7 and have no room to come back."""
    rows = (None,) * 6 + (2,) + (None,) * 3
    ends = End((8, 0), "W"), End((9, 7), "S")
    puzzle = Puzzle((None,) * 10, rows, ends, {(6, 3): "NE", (6, 6): "NE"})
    conflict, minimal = minimal_conflict(model_for_arguments(puzzle), Run())
    assert (len(conflict), minimal) == (2, True)


def test_sums_that_differ_suggest_the_count():
    with pytest.raises(unpuzzle.InputError, match="row 3 with 2 for 7"):
        unpuzzle.parse("traintracks", EXAMPLE.replace("54234341", "54734341"))


@pytest.mark.parametrize("grade", deductions.GRADES)
@pytest.mark.parametrize("size", [(8, 8), (11, 6)])
def test_generated_puzzles_are_unique_and_of_their_grade(grade, size):
    for puzzle in unpuzzle.generate("traintracks", 3, size=size, difficulty=grade, seed=7):
        assert (puzzle.width, puzzle.height) == size
        assert unpuzzle.solve(puzzle, "cpsat", unique=True).facts["unique"]
        lattice, order = Lattice(puzzle), list(deductions.GRADES)
        solved = [deductions.solves(lattice, lattice.clues(puzzle), g, Run()) for g in order]
        assert solved == [order.index(g) >= order.index(grade) for g in order]
        used = {step.data.get("rule") for step in unpuzzle.walkthrough(puzzle)}
        assert ("solver" not in used, "what if" in used) == (True, grade == "hard")
        assert grade != "hard" or len(puzzle.given) <= len(puzzle.cells) / 10


def test_skipping_harmless_suppositions_loses_no_deduction(monkeypatch):
    puzzles = unpuzzle.load_all("traintracks", SAMPLES / "traintracks" / "hard.txt")
    lattices = [Lattice(puzzle) for puzzle in puzzles]
    stuck = [(at, deductions.closure(at, at.clues(at.puzzle), "medium", Run())) for at in lattices]
    with_skipping = [list(deductions.what_if(*each)) for each in stuck]
    propagate = deductions.propagate

    def forgetful(lattice, known, *rest):
        return known, propagate(lattice, known, *rest)[1], False

    monkeypatch.setattr(deductions, "propagate", forgetful)
    assert all(with_skipping)
    assert with_skipping == [list(deductions.what_if(*each)) for each in stuck]


def test_the_graded_samples_have_their_grades():
    for grade in deductions.GRADES:
        puzzles = unpuzzle.load_all("traintracks", SAMPLES / "traintracks" / f"{grade}.txt")
        assert {unpuzzle.grade(puzzle).data["grade"] for puzzle in puzzles} == {grade}
    assert unpuzzle.grade(replace(PUZZLE, cols=(None,) * 8)).data["grade"] is None


def test_tathams_program_accepts_the_ids(solve):
    ids = solve(
        "generate", "traintracks", "--size", "9x7", "--count", 3, "--seed", 1, "--to", "tatham"
    ).out
    command = [program("sgt-tracks"), "--print", "1x1", "--with-solutions"]
    printed = subprocess.run(command, input=ids, capture_output=True, text=True)
    assert (printed.returncode, printed.stderr, printed.stdout.count("%%Page:")) == (0, "", 6)


def test_the_score_rises_with_the_grade():
    def middle_score(grade):
        puzzles = unpuzzle.load_all("traintracks", SAMPLES / "traintracks" / f"{grade}.txt")
        return median(unpuzzle.grade(puzzle).data["score"] for puzzle in puzzles)

    assert middle_score("easy") < middle_score("medium") < middle_score("hard")


def test_a_weaker_hint_keeps_the_rest_to_itself():
    where, why, what = (unpuzzle.hint(PUZZLE, strength=s) for s in ("where", "why", "what"))
    assert what.data["strengths"] == [where.reason, why.reason, what.reason]
    assert (where.reason, why.reason) == ("Look at row 8.", "Row 8 already has its 1 piece.")
    assert why.data["constraints"] == [
        {"rule": "lines hold their counts", "place": "the 1 of row 8"}
    ]
    assert (why.data["clues"], why.data["facts"]) == ([["row", 7, 1]], [])
    assert unpuzzle.parse("traintracks", str(why)) == PUZZLE
    folded = unpuzzle.hint(PUZZLE, strength="where", next_piece=True)
    assert not any(step["facts"] for step in folded.data["steps"])


def test_hints_cite_the_rules_of_the_model():
    puzzle = next(unpuzzle.load_all("traintracks", SAMPLES / "traintracks" / "hard.txt"))
    cited = [hint.data["constraints"] for hint in list(unpuzzle.walkthrough(puzzle))[:-1]]
    assert all(cited)
    assert {c["rule"] for each in cited for c in each} <= {*unpuzzle.to_model(puzzle).rules}
