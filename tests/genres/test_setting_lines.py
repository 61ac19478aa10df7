"""New puzzles, hints and slips in the genres of loops, lines and shaded cells."""

import pytest

import unpuzzle

ORDERS = {
    "slitherlink": ((5, 4), "medium"),
    "masyu": ((6, 5), "medium"),
    "yajilin": ((5, 6), "medium"),
    "hashi": ((7, 6), "easy"),
    "numberlink": ((5, 4), "easy"),
    "hitori": ((5, 6), "medium"),
    "kurodoko": ((6, 5), "medium"),
    "cave": ((5, 6), "easy"),
    "yinyang": ((6, 5), "medium"),
    "tapa": ((5, 6), "easy"),
}


def reasons(puzzle):
    return [hint.reason for hint in unpuzzle.walkthrough(puzzle)]


@pytest.mark.parametrize("genre", ORDERS)
def test_a_new_puzzle_is_unique_and_as_ordered(genre, solve):
    size, grade = ORDERS[genre]
    order = "--size", "{}x{}".format(*size), "--difficulty", grade, "--seed", "1"
    (made,) = solve("generate", genre, *order, "--json").objects
    puzzle = unpuzzle.parse(genre, made["url"])
    result = unpuzzle.solve(puzzle, "cpsat", unique=True)
    assert result.facts["unique"]
    assert (puzzle.width, puzzle.height) == size
    assert unpuzzle.grade(puzzle).data["grade"] == grade
    if genre in ("slitherlink", "kurodoko"):
        assert {(size[1] - 1 - r, size[0] - 1 - c) for r, c in puzzle.numbers} == {*puzzle.numbers}


def test_every_step_of_hashi_cites_a_rule():
    *hints, _ = unpuzzle.walkthrough(unpuzzle.parse("hashi", "3..3./.1..2/3..../.3.4./2.2.3"))
    assert hints
    assert all(hint.data["constraints"] for hint in hints)


def test_no_hint_says_that_a_number_is_white():
    said = " ".join(reasons(unpuzzle.parse("kurodoko", "...../...45/...../3..3.")))
    assert "a number is white" not in said
    assert said.endswith("It is complete.")


def test_hitori_names_a_repeat_by_its_line():
    assert "the 2s in row 1" in " ".join(reasons(unpuzzle.parse("hitori", "4223/4124/2341/1331")))


@pytest.mark.parametrize(
    ("genre", "text", "slip"),
    [
        ("numberlink", "1.2/.../2.1", "swap the 1 at"),
        ("hitori", "112/112/231", "change the 1 at"),
    ],
)
def test_a_conflict_has_its_clues_and_slips(genre, text, slip):
    assert slip in str(unpuzzle.explain(unpuzzle.parse(genre, text))).lower()


@pytest.mark.parametrize("number", ["25", "2b", "2d", "2e", "2f", "5f"])
def test_a_hitori_link_keeps_a_question_mark_that_looks_like_an_escape(number):
    puzzle = unpuzzle.parse("hitori", f"https://puzz.link/p?hitori/2/2/1%{number}")
    assert list(puzzle.numbers.values()) == [1, None, *(int(digit, 36) for digit in number)]


def test_a_hitori_link_may_have_its_question_mark_escaped():
    puzzle = unpuzzle.parse("hitori", "https://puzz.link/p?hitori/2/2/1%2521")
    assert list(puzzle.numbers.values()) == [1, None, 2, 1]
