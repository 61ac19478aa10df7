import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import unpuzzle
from tests.models.traintracks import brute_force
from tests.support import EXAMPLE, SAMPLES, program
from unpuzzle.models.traintracks.puzzle import End, Puzzle

SMALL = Puzzle(
    (1, 4, 2, 0),
    (2, 2, 2, 1),
    (End((0, 0), "W"), End((3, 1), "S")),
    {(0, 0): "EW", (1, 2): "SW", (3, 1): "NS"},
)
GAME_ID = "4x4:5eCfAb,1,S4,2,0,S2,2,2,1"
GRID = "  1 4 2 0\nA - . . . 2\n  . . SW . 2\n  . . . . 2\n  . | . . 1\n    B"
JSON = {
    "cols": [1, 4, 2, 0],
    "rows": [2, 2, 2, 1],
    "given": [[0, 0, "EW"], [1, 2, "ws"], [3, 1, "NS"]],
    "ends": [[0, 0, "W"], [3, 1, "S"]],
}


def parse(text):
    return unpuzzle.parse("traintracks", text)


@pytest.mark.parametrize(
    "text",
    [
        GRID,
        f"Monday's puzzle\n# by me\n\n{GRID}  # the exit\n\nFrom the back page",
        "2 ═ . . .\n2 . . ┐ .\n2 . . . .\n1 . ║ . .\n  1 4 2 0",
        "1420\n━...2\n..┓.2\n....2\n.┃..1",
        " 1420\nA-... 2\n ..╗. 2\n .... 2\n .|.. 1\n  b",
        ",1,4,2,0,\nA,-,,,,2\n,,,sw,,2\n,,,,,2\n,,|,,,1\n,,B,,,",
        '"";"1";"4";"2";"0";""\n"A";"-";".";".";".";"2"\n;;;WS;;2.0\n;;;;;2\n;;|;;;1\n;;;;;',
        "1\t4\t2\t0\n-\t.\t.\t.\t2\n.\t.\tSW\t.\t2\n.\t.\t.\t.\t2\n.\t|\t.\t.\t1",
        "1, 4, 2, 0\nA, -, ., ., ., 2\n., ., SW, ., 2\n., ., ., ., 2\n., |, ., ., 1",
        f"2026-12-25\n4 x 4\n{GRID}",
        "42–1420–2221–33SW",
        "42-1420-2221-33SW",
        "42-1420-2221-14ew.33ws.21NS",
        GAME_ID,
        GAME_ID.replace("4x4", "4x4dh"),
        f"https://example.org/js/tracks.html#{GAME_ID.replace(':', '%3A').replace(',', '%2C')}",
        f"SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :12:Train Tracks\n"
        f"CPARAMS :5:4x4de\nDESC    :24:{GAME_ID[4:]}\nNSTATES :1:1",
        json.dumps(JSON | {"width": 4, "height": 4, "unknown": "# ignored"}),
        json.dumps([JSON], indent=2),
        '{"gridWidth": 4, "gridHeight": 4, "data": {"startingGrid": [3,0,0,0, 0,0,7,0, 0,0,0,0,'
        ' 0,4,0,0], "verticalClues": [1,4,2,0], "horizontalClues": [2,2,2,1]}}',
    ],
)
def test_every_form_gives_the_same_puzzle(text):
    assert parse(text) == SMALL


def test_the_sample_is_the_times_code():
    puzzle = unpuzzle.load("traintracks", SAMPLES / "traintracks" / "puzzle.txt")
    assert unpuzzle.convert(puzzle, "times") == EXAMPLE
    assert unpuzzle.convert(SMALL, "tatham") == GAME_ID


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GRID.replace("1 4 2 0", "1 4 2 1"), "add up to 8 and the row counts to 7"),
        (GRID.replace("1 4 2 0", "1 5 1 0"), "column 2 has the count 5, but it has 4 cells"),
        (GRID.replace(". . . . 2", ". . . - 2"), "third end at the right of row 3, column 4"),
        (GRID.replace("|", ".").replace("B", ""), "two ends, and there is one"),
        (GRID.replace("A -", "A |"), "the piece there does not reach it"),
        (GRID.replace("A -", "A x"), "marked empty"),
        (GRID.replace("SW", "q"), "line 3: 'q' is not a cell"),
        (GRID.replace("SW", "NN"), "line 3: 'NN' is not a cell"),
        (GRID.replace("SW .", "SW"), "line 3: this row has 3 cells"),
        (GRID.replace("SW . 2", "SW ."), "line 3: this row has no count"),
        (GRID.replace("    B", "     B"), "between columns 2 and 3"),
        (GRID.partition("\n")[2], "no line of column counts"),
        (f"{GRID}\nTuesday\n{GRID}", "line --- between puzzles"),
        (f"{GRID}\n---\n{GRID}", "several puzzles"),
        (f"{GAME_ID.replace(':', '')}\n{GAME_ID}", "line 1"),
        ("1 2\nA . . 2\n. . 1\nB", "lost their indents"),
        (",1,,2\nA,-,,,2\n,,,|,2", "a column has no count"),
        ("", "no puzzle here"),
        ("10x10dh#12345", "random seed"),
        ("4x4:5eCfA,1,S4,2,0,S2,2,2,1", "14 of the 16 cells"),
        ("4x4:5eCfAb,1,4,2,0,S2,2,2,1", "marks 0 columns"),
        ("201x4:a", "limit is 200x200"),
        ("42-1420-2221-93SW", "outside the 4x4 grid"),
        ("42-1420-2221-33SX", "'33SX' is not"),
        ('{"cols": [1]}', 'no "rows"'),
        ('{"cols": [1.5], "rows": [1]}', "whole number"),
        (json.dumps(JSON | {"width": 5}), "list of 4 where one of 5"),
        (json.dumps(JSON | {"ends": [[1, 1, "N"], [3, 1, "S"]]}), "does not lead off the grid"),
        ('{"cols": [1],\n"rows": }', "line 2: this is not valid JSON"),
    ],
)
def test_bad_input_names_its_cause(text, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        parse(text)


@given(
    brute_force.puzzles(),
    st.sampled_from(["grid", "json", "times", "tatham", "madness"]),
    st.booleans(),
)
def test_converting_keeps_the_puzzle_or_refuses(puzzle, form, plain):
    try:
        text = unpuzzle.convert(puzzle, form, ascii=plain)
    except unpuzzle.InputError:
        assert form not in ("grid", "json")
        return
    again = parse(text)
    assert {**vars(again), "ends": set(again.ends)}.items() >= {
        "cols": puzzle.cols,
        "rows": puzzle.rows,
        "ends": set(puzzle.ends),
        "given": puzzle.given,
        "track": puzzle.track,
        "empty": puzzle.empty,
    }.items()


@given(st.sampled_from([GRID, GAME_ID, EXAMPLE, json.dumps(JSON)]), st.data())
def test_damaged_text_is_read_or_refused(text, data):
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.text('AB019 .,;\t\n-|x+?NESW"[]{}#', max_size=4))
    try:
        puzzle = parse(text[:start] + patch + text[start + data.draw(st.integers(0, 3)) :])
    except unpuzzle.InputError as error:
        assert error.cause  # noqa: PT017
    else:
        assert len(puzzle.ends) == 2


def test_ids_from_tathams_generator_are_unique_and_are_written_back_alike():
    command = [program("sgt-tracks"), "--generate", "4", "12x9dh#1"]
    for line in subprocess.run(command, capture_output=True, text=True, check=True).stdout.split():
        assert unpuzzle.solve(parse(line), unique=True).facts["unique"]
        assert unpuzzle.convert(parse(line), "tatham") == line


def test_no_tatham_id_is_written_that_his_game_refuses():
    narrow = unpuzzle.parse("traintracks", "1 3 0 0\n- SW . . 2\n. | . . 1\n. | . . 1")
    with pytest.raises(unpuzzle.InputError, match="at least 4 rows"):
        unpuzzle.convert(narrow, "tatham")
