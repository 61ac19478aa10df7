from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import unpuzzle
from unpuzzle.models.boggle.advice import design
from unpuzzle.models.boggle.advice.generate import BIG_DICE, DICE


def made(**options):
    return next(unpuzzle.generate("boggle", seed=1, **options))


def words_on(rows, words):
    return unpuzzle.solve(
        unpuzzle.parse("boggle", "/".join(rows) + "/", words=words), "dfs"
    ).solution


def test_a_hint_counts_what_is_left_and_starts_a_word(solve, tmp_path):
    (tmp_path / "words").write_text("arm\nbin\nbare\nmine\nminer\n")
    (tmp_path / "found").write_text("ARM, bin, bare\n")
    (hint,) = solve(
        "hint", "boggle", "arm/bes/nim", "--words", "words", "--found", "found", "--json"
    ).objects
    assert (hint["remaining"], hint["start"], hint["at"]) == ({"4": 1, "5": 1}, "mi", [2, 2])


def test_rolls_use_the_real_dice_and_meet_the_minimum():
    assert (len(DICE), len(BIG_DICE)) == (16, 25)
    board = made(min_words=300)
    assert unpuzzle.solve(board).solution.count >= 300
    assert all(n <= sum(tile[0] in die for die in DICE) for tile, n in Counter(board.tiles).items())
    assert unpuzzle.grade(made(size=(5, 3), difficulty="hard")).data["grade"] == "hard"


@settings(max_examples=25)
@given(
    st.sets(st.text("abc", min_size=3, max_size=4), min_size=1, max_size=3),
    st.sampled_from([(4, 1), (5, 1), (2, 2)]),
)
def test_a_design_exists_exactly_when_brute_force_finds_one(words, size):
    def holds_all(tiles):
        rows = [
            "".join(tile[0] for tile in tiles[at : at + size[0]])
            for at in range(0, len(tiles), size[0])
        ]
        return words_on(rows, words).count == len(words)

    if any(map(holds_all, product("abc", repeat=size[0] * size[1]))):
        assert holds_all(made(size=size, containing=words).tiles)
    else:
        with pytest.raises(unpuzzle.Impossible):
            made(size=size, containing=words)


def test_the_search_finds_the_best_board_for_a_small_list():
    words = ["tea", "eat", "ate", "seat", "east", "teas", "tee", "see", "set"]
    best = max(words_on([a + b, c + d], words).score for a, b, c, d in product("teas", repeat=4))
    assert unpuzzle.solve(made(size=(2, 2), words=words, best=True)).solution.score == best


@pytest.mark.parametrize(
    ("wishes", "remedy"),
    [
        ({"min_words": 5000}, "in 500 tries; the richest had .* ask for fewer words"),
        ({"difficulty": "easy", "words": ["cat"]}, "in 500 tries.* higher difficulty"),
        ({"difficulty": "hard", "size": 12}, "in 55 tries.* another difficulty or size"),
    ],
)
def test_rolling_stops_early_when_no_board_comes_near(wishes, remedy):
    with pytest.raises(unpuzzle.GaveUp, match=remedy):
        made(**wishes)


def test_wishes_that_exclude_each_other_are_refused():
    with pytest.raises(unpuzzle.Impossible, match="at most 95 words"):
        made(difficulty="hard", min_words=96)


def test_a_design_that_the_solver_cannot_settle_ends(monkeypatch):
    monkeypatch.setattr(design, "_CONFLICTS", 1)
    with pytest.raises(unpuzzle.GaveUp, match="fewer words, or a larger size"):
        made(containing="abcdefghi,acegibdfh,adgbehcfi", size=3)
