"""An import takes a file's word for nothing that it can prove or doubt."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import unpuzzle
from tests.support import EXAMPLE

TWO_TRACKS = "? ?\nA . . ?\n. . B ?"
UNSOLVABLE = "54-14134544-54234341-47NS.53NE"
NO_SOLUTIONS = {"record": {"solutions": []}}
ESCAPES = "\x1b]0;x\x07\x9b2J"


@pytest.fixture
def exported(solve):
    def run(*arguments, **changes):
        Path("words").write_text("mra\n")
        solve(*arguments, "--save", "--db", "source.db")
        (line,) = solve("history", "export", "--db", "source.db").objects
        return line | {"result": line["result"] | changes}

    return run


@pytest.fixture
def imported(solve):
    def run(line):
        assert solve("history", "import", "-", stdin=json.dumps(line)).code == 0
        return solve("history", "show", 1, "--json").objects[0]

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        ["traintracks", UNSOLVABLE],
        ["traintracks", TWO_TRACKS, "--all", "--unique"],
        ["pegs", "cross", "--fewest-moves", "--count-solutions", "--symmetries"],
        ["pegs", "xx..x", "--count-solutions"],
        ["pegs", "xx.x", "--table", "--fewest-moves"],
        ["boggle", "arm/bes/nim", "--score-only"],
        ["boggle", "arm/bes/nim", "--word", "brims"],
        ["boggle", "arm/bes/nim", "--words", "words"],
    ],
)
def test_true_claims_come_through_unchanged(arguments, exported, solve):
    line = exported(*arguments)
    assert not solve("history", "import", "-", stdin=json.dumps(line)).err
    assert solve("history", "export").objects == [line]


@pytest.mark.parametrize("puzzle", [["traintracks", EXAMPLE], ["pegs", "cross"]])
def test_a_false_unsolvable_is_refused(puzzle, exported, solve):
    line = exported(*puzzle, status="unsolvable", **NO_SOLUTIONS)
    for key in "solution", "jumps", "moves":
        line["result"].pop(key, None)
    refused = solve("history", "import", "-", stdin=json.dumps(line))
    assert (refused.code, "line 1" in refused.err, "a solution" in refused.err) == (2, True, True)
    assert not unpuzzle.History().entries()


@pytest.mark.parametrize(
    ("arguments", "lie", "truth"),
    [
        (["traintracks", TWO_TRACKS], {"unique": True}, {"unique": False}),
        (["traintracks", TWO_TRACKS], {"reason": "the solution is unique"}, {"reason": None}),
        (["traintracks", TWO_TRACKS, "--all"], {"solutions": 1}, {"solutions": 2}),
        (["traintracks", UNSOLVABLE], {"status": "solved"}, {"status": "unsolvable"}),
        (["pegs", "xx.", "--count-solutions"], {"solutions": 7}, {"solutions": 1}),
        (
            ["pegs", "xx.", "--table"],
            {"table": 5, "solvable_problems": 9},
            {"solvable_problems": 1},
        ),
        (["pegs", "xx..x"], {"pagoda": "none"}, {"status": "unsolvable"}),
    ],
)
def test_a_false_finding_gives_way_to_the_true_one(
    arguments, lie, truth, exported, imported, solve
):
    result = imported(exported(*arguments, **lie))
    assert {key: result.get(key) for key in truth} == truth
    assert solve("history", "show", 1).code == 0


def test_a_plan_is_not_called_minimal_because_another_is(exported, imported):
    line = exported("pegs", "triangle", "--engine", "dfs", minimal=True)
    assert line["result"]["moves"] > 10  # The published minimum, from corner to corner.
    result = imported(line)
    assert (result["status"], result.get("minimal")) == ("solved", None)
    assert result["claimed"]["minimal"]


@pytest.mark.parametrize("flags", [["--score-only"], ["--word", "arm"]])
def test_what_rests_on_a_word_list_that_is_not_here_is_unknown(flags, exported, imported, solve):
    line = exported("boggle", "arm/bes/nim", "--words", "words", *flags)
    result = imported(line)
    assert (result["status"], result["claimed"]["status"]) == ("unknown", line["result"]["status"])
    assert "did not confirm" in solve("history", "show", 1).out
    backup = solve("history", "export").out
    assert "did not confirm" in solve("history", "import", "-", stdin=backup).err
    assert solve("history", "export").out == backup


@pytest.mark.parametrize(
    ("arguments", "status"), [([UNSOLVABLE], "unknown"), ([EXAMPLE, "--unique"], "solved")]
)
def test_a_claim_that_there_was_no_time_for_is_kept_for_later(arguments, status, exported):
    line = exported("traintracks", *arguments)
    hurried, later, source = map(unpuzzle.History, ["a.db", "b.db", "source.db"])
    (id,) = hurried.import_lines([json.dumps(line)], total_time_limit=0)
    assert (hurried.get(id).status, list(hurried.get(id).facts)) == (status, ["claimed"])
    assert later.export(*later.import_lines([json.dumps(hurried.export(id))])) == line
    assert source.import_lines([json.dumps(line)], total_time_limit=0) == [1]


def test_a_run_that_gives_up_confirms_nothing(exported, solve):
    line = exported("pegs", "xx..x")
    english = json.loads(solve("convert", "pegs", "english", "--to", "json").out)
    text = json.dumps(english | {"result": line["result"]})
    assert solve("history", "import", "-", "--time-limit", 1e-9, stdin=text).code == 0
    assert len(solve("history", "list", "--status", "unknown", "--json").objects) == 1


def spoilt(data):
    """The data with escape codes in each of its texts in turn."""
    if isinstance(data, str):
        yield data + ESCAPES
    elif isinstance(data, list) and data:
        yield from ([each, *data[1:]] for each in spoilt(data[0]))
    elif isinstance(data, dict):
        yield data | {ESCAPES: 1}
        yield from (data | {key: each} for key in data for each in spoilt(data[key]))


@pytest.mark.parametrize(
    "arguments",
    [
        ["pegs", "xx..x"],
        ["traintracks", TWO_TRACKS, "--unique"],
        ["boggle", "arm/bes/nim", "--words", "words", "--word", "arm"],
        ["boggle", "arm/bes/nim", "--words", "words", "--game", "ruzzle"],
    ],
)
def test_no_imported_text_reaches_the_terminal_with_its_escape_codes(arguments, exported, solve):
    accepted = 0
    for line in spoilt(exported(*arguments)):
        Path("history.db").unlink(missing_ok=True)
        runs = [solve("history", "import", "-", stdin=json.dumps(line))]
        accepted += runs[0].code == 0
        for verb in "list", "show 1", "show 1 --json", "replay 1", "export":
            runs.append(solve("history", *verb.split()))
        assert not {*"\x1b\x07\x9b"}.intersection("".join(r.out + r.err for r in runs)), line
    assert accepted


def test_escape_codes_that_are_stored_already_are_not_printed(solve):
    solve("pegs", "xx..x", "--save")
    with closing(sqlite3.connect("history.db")) as db, db:
        db.execute("UPDATE results SET reason = ?", [ESCAPES])
    assert "]0;x  2J" in solve("history", "show", 1).out


def test_an_entry_that_an_earlier_release_made_of_two_is_still_imported(exported, imported):
    result = imported(exported("pegs", "xx..x", "--count-solutions", table=[]))
    assert (result["status"], result["claimed"]["solutions"]) == ("unknown", 0)
