"""Each game's scoring, against figures worked by hand and against brute force."""

import json
from dataclasses import replace
from itertools import pairwise, permutations, product
from random import Random

import pytest

import unpuzzle
from tests.support import projected_models
from unpuzzle import native

RUZZLE = "ho2ltw/na3wle/pirs3l/dugy"


def finds(text, engine=None, **options):
    return unpuzzle.solve(unpuzzle.parse("boggle", text, **options), engine).solution


@pytest.mark.parametrize(
    ("game", "points"),
    [
        ("classic", [None, 1, 1, 2, 3, 5, 11, 11]),
        ("big", [None, None, 1, 2, 3, 5, 11, 11]),
        ("wordhunt", [None, 100, 400, 800, 1400, 1800, 2200, 2600]),
        ("ruzzle", [2, 3, 4, 10, 16, 22, 28, 34]),
    ],
)
def test_each_length_scores_as_in_the_game(game, points):
    words = ["aeilnorst"[:length] for length in range(2, 10)]
    found = finds("aeilnorst/", words=words, game=game)
    assert [found.points.get(word) for word in words] == points
    assert found.score == sum(filter(None, points))


def every_path(tiles, bonuses, values, words):
    best = {}
    for length in range(2, 6):
        for path in permutations(range(9), length):
            steps = (max(abs(a // 3 - b // 3), abs(a % 3 - b % 3)) for a, b in pairwise(path))
            if (word := "".join(tiles[t] for t in path)) in words and max(steps) == 1:
                total = sum(values[tiles[t]] * {"2l": 2, "3l": 3}.get(bonuses[t], 1) for t in path)
                for tile in path:
                    total *= {"2w": 2, "3w": 3}.get(bonuses[tile], 1)
                best[word] = max(best.get(word, 0), total + 5 * (length == 5))
    return best


@pytest.mark.parametrize("engine", ["graph", "sat", "dfs"])
@pytest.mark.parametrize("seed", range(6))
def test_a_ruzzle_word_counts_by_its_best_path(seed, engine):
    chance, values = Random(seed), {"a": 1, "b": 4, "c": 7}
    tiles, bonuses = (
        chance.choices("abc", k=9),
        chance.choices(["", "", "2l", "3l", "2w", "3w"], k=9),
    )
    words = {"".join(w) for n in range(2, 6) for w in product("abc", repeat=n)}
    cells = [tile + bonus for tile, bonus in zip(tiles, bonuses, strict=True)]
    board = "/".join("".join(cells[at : at + 3]) for at in (0, 3, 6))
    found = finds(board, engine, words=words, game="ruzzle", values=values)
    assert found.points == every_path(tiles, bonuses, values, words)
    assert list(found.points.values()) == sorted(found.points.values(), reverse=True)


@pytest.mark.parametrize(
    "text",
    [
        "H O2L T W\nN A3W L E\nP I R S3L\nD U G Y",
        "game: Ruzzle\n4x4\nho2ltw\nna3wle\npirs3l\ndugy",
        "ho2ltwna3wlepirs3ldugy",
        "h,o2l,t,w\nn,a3w,l,e\np,i,r,s3l\nd,u,g,y",
        json.dumps({"rows": RUZZLE.split("/")}),
        json.dumps([row.split() for row in ("h o2l t w", "n a3w l e", "p i r s3l", "d u g y")]),
    ],
)
def test_bonus_tiles_are_read_in_any_layout(text):
    puzzle = unpuzzle.parse("boggle", text)
    assert (puzzle.bonuses, puzzle) == (
        {1: "2l", 5: "3w", 11: "3l"},
        unpuzzle.parse("boggle", RUZZLE),
    )


@pytest.mark.parametrize("game", ["big", "wordhunt", "ruzzle"])
def test_a_game_is_kept_through_every_command(game, solve):
    board = solve("generate", "boggle", "--game", game, "--seed", 1).out
    (result,) = solve("boggle", board, "--json", "--save").objects
    assert (result["game"], result["score"]) == (game, sum(result["points"].values()))
    for text in solve("boggle", board).out, solve("convert", "boggle", board, "--to", "json").out:
        assert (
            solve("boggle", text, "--score-only", "--json").objects[0]["score"] == result["score"]
        )
    assert solve("history", "show", 1, "--json").objects[0]["points"] == result["points"]
    (judged,) = solve("check", "boggle", board, solve("boggle", board).out, "--json").objects
    assert (judged["score"], judged["invalid"]) == (result["score"], {})
    assert "It scores" in solve("hint", "boggle", board).out


@pytest.mark.parametrize("game", ["big", "wordhunt", "ruzzle"])
def test_a_batch_is_scored_by_the_game_too(game, solve):
    boards = ["hotw/nale/pirs/dugy", "arms/best/nime/olid"] * 2
    flags = "--game", game, "--score-only", "--json"
    results = solve("boggle", "-", *flags, stdin="\n".join(boards)).objects
    assert [(r["game"], r["score"]) for r in results] == [
        (game, finds(b, game=game).score) for b in boards
    ]


def test_a_game_overrides_the_length_that_went_with_the_last():
    written = unpuzzle.convert(unpuzzle.parse("boggle", "arm/bes/nim"), "json")
    assert min(map(len, finds(written, game="big").words)) == 4


def test_the_best_words_are_drawn_on_a_sheet_with_their_points(solve, tmp_path):
    (result,) = solve("boggle", RUZZLE, "--top", 5, "--picture", "top.svg", "--json").objects
    drawn = (tmp_path / "top.svg").read_text()
    assert [f">{word} {points}<" in drawn for word, points in result["points"].items()] == [
        True
    ] * 5


def random_ruzzle(chance, side, faces):
    def cell():
        return chance.choice(faces) + chance.choice(["", "", "", "2l", "3l", "2w", "3w"])

    return json.dumps({"rows": [[cell() for _ in range(side)] for _ in range(side)]})


@pytest.mark.parametrize("has_numba", [True, False])
def test_the_kernels_weigh_paths_as_plain_python_does(has_numba, solve, monkeypatch):
    monkeypatch.setattr(native, "is_available", lambda: has_numba)
    chance, faces = Random(1), [*"aeeinrsth", "th", "er"]
    boards = [random_ruzzle(chance, side, faces) for side in (3, 4, 4, 4, 4, 5)]
    expected = [finds(board, "dfs") for board in boards]
    assert [finds(board).points for board in boards] == [each.points for each in expected]
    results = solve("boggle", "-", "--score-only", "--json", stdin="\n".join(boards)).objects
    assert [(r["count"], r["score"]) for r in results] == [(e.count, e.score) for e in expected]


def test_threads_agree_on_the_best_paths():
    words = ["".join(word) for word in product("abcdefgh", repeat=2)]
    puzzle = unpuzzle.parse("boggle", random_ruzzle(Random(2), 70, "abcdefgh"), words=words)
    alone, shared = (unpuzzle.solve(puzzle, threads=n).solution for n in (1, 3))
    assert alone.tiles == shared.tiles
    assert shared.points == unpuzzle.solve(puzzle, "dfs").solution.points


def test_a_score_may_outgrow_64_bits(solve, tmp_path):
    word = "aeilnorst" * 5
    (tmp_path / "words").write_text(word)
    board = json.dumps({"rows": [[letter + "3w" for letter in word]]})
    flags = "--words", "words", "--score-only", "--json"
    results = solve("boggle", "-", *flags, stdin=f"{board}\n{board}").objects
    assert [result["score"] for result in results] == [45 * 3**45 + 5 * 41] * 2


def test_the_best_ruzzle_board_is_found_for_a_small_list():
    words = ["tea", "eat", "ate", "at", "tax", "axe", "ex"]
    (best,) = unpuzzle.generate("boggle", size=2, words=words, game="ruzzle", best=True, seed=1)
    others = (replace(best, tiles="".join(tiles)) for tiles in product("teax", repeat=4))
    most = max(unpuzzle.solve(other, "dfs").solution.score for other in others)
    assert unpuzzle.solve(best).solution.score == most
    assert f"scoring {most}," in best.name
    with pytest.raises(unpuzzle.UsageError, match="have no values"):
        next(unpuzzle.generate("boggle", words=["кот"], game="ruzzle", best=True))


def test_letter_values_come_from_a_file(solve, tmp_path):
    (tmp_path / "values.csv").write_text(
        "letter;value\r\nÄ;6.0;\r\nb, r = 2\r\n", encoding="utf-8-sig"
    )
    (tmp_path / "words").write_text("bär\nbar", encoding="utf-8")
    flags = "bä/ar", "--game", "ruzzle", "--words", "words", "--json"
    assert "no value for 'ä'" in solve("boggle", *flags).err
    (result,) = solve("boggle", *flags, "--values", "values.csv").objects
    assert result["points"] == {"bär": 10, "bar": 5}
    assert "the English value is used for a" in result["notes"]


def test_with_the_common_target_other_words_are_a_bonus():
    puzzle = unpuzzle.parse("boggle", "arm/bes/nim", common=True)
    facts = unpuzzle.check(puzzle, "bear minbar").facts
    assert (facts["bonus"], facts["score"]) == (["minbar"], 4)
    assert ("arm" in facts["missed"], "berm" in facts["missed"]) == (True, False)
    assert "Every common word" in unpuzzle.hint(puzzle, found=["bear", *facts["missed"]]).reason


def test_a_list_and_a_board_meet_with_umlauts_spelt_out():
    words = ["Bär", "Maß", "Öse"]
    assert finds("bae/ssr/amx", words=words, spell_out=True).words == ["baer", "mass"]
    assert finds("bä/rx", words=["baer"], spell_out=True).path("baer") == ((0, 0), (0, 1), (1, 0))
    assert finds("bae/ssr/amx", words=words).words == []


@pytest.mark.parametrize("first", [0, 2])
def test_decode_scores_the_best_path_whichever_the_solver_took(first):
    puzzle = unpuzzle.parse("boggle", "ata3w/###", word="at")
    model = unpuzzle.to_cnf(puzzle)
    names = model.cnf.names
    (true,) = (each for each in projected_models(model.cnf) if names["at", 0, first] in each)
    answer = f"s SATISFIABLE\nv {' '.join(map(str, true))} 0\n"
    found = unpuzzle.decode(model.dimacs(), answer).solution
    assert (found.score, found.path("at")) == ((1 + 1) * 3, ((0, 2), (0, 1)))
