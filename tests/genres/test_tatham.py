"""Tatham's game IDs, against those that his own programs make."""

import json
import shutil
import subprocess

import pytest

import unpuzzle
from tests.support import at_hand
from unpuzzle.boards.forms.tatham import GAMES

#: Each ID with the same puzzle typed.
SAME = [
    ("sudoku", "2x2:1e3b4e2", "1.../..3./.4../...2"),
    ("sudoku", "2x3x:5zh6", "diagonals: yes\nbox: 3x2\n5.....\n" + "......\n" * 4 + ".....6"),
    ("sudoku", "4j:p,l____________", "box: 4x1\n....\n....\n....\n...."),
    ("futoshiki", "2:0R,1,0,0U,", '{"rows": [".1", ".."], "signs": [">^", ".."]}'),
    ("nonogram", "3x2:1//2/1.1/1", '{"rows": [[1, 1], [1]], "columns": [[1], [], [2]]}'),
    ("akari", "3x2:Ba2c", "#.2/..."),
    ("masyu", "3x2:BaWc", "b.w/..."),
    ("shikaku", "7x2:2_12l", "2 12 . . . . .\n. . . . . . ."),
    ("hashi", "3x1m3:3a3", "most_bridges: 3\n3.3"),
]
PRESETS = {
    "sudoku": ["2x3", "3x2x", "6j"],
    "killer": ["2x3k"],
    "calcudoku": ["4"],
    "skyscrapers": ["4"],
    "futoshiki": ["4"],
    "slitherlink": ["5x4t0"],
    "galaxies": ["5x4"],
}
GENRES = [kind for kind in GAMES if kind not in ("traintracks", "pegs")]


def his_program(kind):
    name = f"sgt-{GAMES[kind]}"
    found = shutil.which(name) or shutil.which(f"/usr/games/{name}")
    return found or pytest.skip("Tatham's puzzles are not installed")


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("sudoku", "box: 7x1\n" + ".......\n" * 7),
        ("calcudoku", "".join(f"{c * 6}\n" for c in "ABCDEF") + "\n" + "21+ . . . . .\n" * 6),
        ("tents", "top: 0 0 0 0 0 1\nleft: 0 0 0 0 1 0\n" + "......\n" * 5 + ".....T"),
    ],
    ids=["solo", "keen", "tents"],
)
def test_he_takes_a_gap_that_is_longer_than_one_letter(kind, text):
    game_id = unpuzzle.convert(unpuzzle.parse(kind, text), "tatham")
    command = [his_program(kind), "--print", "1x1"]
    assert subprocess.run(command, input=game_id, capture_output=True, text=True).returncode == 0


@pytest.mark.parametrize(("kind", "game_id", "typed"), SAME)
def test_an_id_is_the_puzzle_that_it_spells(kind, game_id, typed):
    assert unpuzzle.parse(kind, game_id) == unpuzzle.parse(kind, typed)
    assert unpuzzle.convert(unpuzzle.parse(kind, typed), "tatham") == game_id


@pytest.mark.parametrize("kind", GENRES)
def test_the_collected_ids_are_read_and_written_as_they_are(kind):
    records = map(json.loads, at_hand("genres/tatham.jsonl").read_text().splitlines())
    own = [record for record in records if record["kind"] == kind]
    for record in own:
        puzzle = unpuzzle.parse(kind, record["id"])
        assert unpuzzle.convert(puzzle, "tatham") == record["id"]
        assert unpuzzle.identify(json.dumps(record)) == kind
    assert len(unpuzzle.solve(unpuzzle.parse(kind, own[0]["id"]), unique=True).solutions) == 1


@pytest.mark.parametrize("kind", GENRES)
def test_what_his_generator_makes_has_one_solution_and_is_refused_when_cut(kind):
    program = his_program(kind)
    for preset in PRESETS.get(kind, ["7x6"]):
        command = [program, "--generate", "1", f"{preset}#1"]
        game_id = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
        puzzle = unpuzzle.parse(kind, game_id)
        assert len(unpuzzle.solve(puzzle, unique=True).solutions) == 1
        assert unpuzzle.convert(puzzle, "tatham") == game_id
        if kind != "galaxies":
            with pytest.raises(unpuzzle.InputError, match="cut off"):
                unpuzzle.parse(kind, game_id[: len(game_id) // 2 + 3])


@pytest.mark.parametrize(
    ("kind", "game_id", "cause"),
    [
        ("slitherlink", "7x7t1:3c3", "variant of loopy"),
        ("futoshiki", "2a:0R,0L,0,0,", "variant of unequal"),
        ("hashi", "3x1m2L:2a2", "variant of bridges"),
        ("sudoku", "2x2k:p,a,b", "this puzzle is killer"),
        ("sudoku", "3x3#12345", "random seed"),
        ("sudoku", "11x11:zzz", "limit"),
        ("nurikabe", "3x2:a2d", "he has no nurikabe"),
    ],
)
def test_what_cannot_be_solved_is_refused_by_name(kind, game_id, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        unpuzzle.solve(unpuzzle.parse(kind, game_id))


def test_a_clue_that_an_id_cannot_hold_is_not_dropped():
    with pytest.raises(unpuzzle.UsageError, match="cannot hold"):
        unpuzzle.convert(unpuzzle.parse("shikaku", "?.2/..."), "tatham")
