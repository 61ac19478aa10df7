import os
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PIL import Image

import unpuzzle
from tests.support import COMMAND, EXAMPLE, FIXTURES, interrupted, on_a_terminal, posix_only
from unpuzzle.core.engine import Engine
from unpuzzle.models import registry
from unpuzzle.models.traintracks.puzzle import Track

UNSOLVABLE = "54-14134544-54234341-47NS.53NE"
AMBIGUOUS = "? ? ?\n| . . ?\n. . . ?\n. . | ?"
HARD = FIXTURES / "hard-60x60.json"


def test_json_has_the_promised_keys(solve):
    (result,) = solve("traintracks", EXAMPLE, "--unique", "--json").objects
    assert result.keys() == {
        "kind",
        "name",
        "engine",
        "status",
        "seconds",
        "stats",
        "solution",
        "unique",
        "reason",
    }
    assert (result["engine"], result["status"], result["unique"]) == ("cpsat", "solved", True)


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ([EXAMPLE], 0),
        ([AMBIGUOUS, "--all"], 0),
        ([AMBIGUOUS, "--unique"], 1),
        ([UNSOLVABLE, EXAMPLE], 1),
        ([UNSOLVABLE, HARD, "--engine", "dfs", "--time-limit", "0.2"], 3),
        (["nonsense", HARD, "--engine", "dfs", "--time-limit", "0.2"], 2),
    ],
)
def test_exit_codes(arguments, code, solve):
    assert solve("traintracks", *arguments).code == code


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["traintrack", EXAMPLE], "Did you mean traintracks?"),
        (["traintracks", "puzle.txt"], "puzle.txt: no such file"),
        (["traintracks", EXAMPLE, "--engine", "cp"], "unknown engine 'cp'"),
        (["traintracks", EXAMPLE, "--solver", "no-such-solver"], "neither a program"),
        (["traintracks", EXAMPLE, "--engine", "dfs", "--solver", "glucose4"], "uses no SAT"),
        (["traintracks", EXAMPLE, "--time-limit", "nan"], "more than 0"),
        (["traintracks", EXAMPLE, "--picture", "a.gif"], ".svg or .png"),
        (["traintracks", EXAMPLE, "--picture", "nowhere/a.svg"], "cannot write"),
        (["convert", "traintracks", AMBIGUOUS, "--to", "times"], "needs every count"),
    ],
)
def test_bad_requests_name_their_cause(arguments, message, solve):
    finished = solve(*arguments)
    assert finished.code == 2
    assert message in finished.err


def test_a_bad_puzzle_does_not_stop_the_rest(solve):
    good = unpuzzle.convert(unpuzzle.parse("traintracks", EXAMPLE), "json")
    text = f"{EXAMPLE}\nmistyped\n{good[:40]}\n{good}\n"
    finished = solve("traintracks", "-", "--json", stdin=text)
    assert [r["status"] for r in finished.objects] == ["solved", "invalid", "invalid", "solved"]
    assert "standard input, line 3" in finished.err


@pytest.mark.parametrize("engine", ["cpsat", "sat", "sat:kissat404", "dfs"])
def test_running_out_of_time_is_unknown(engine, solve):
    (result,) = solve(
        "traintracks", HARD, "--engine", engine, "--time-limit", 0.3, "--json"
    ).objects
    assert (result["status"], result["reason"]) == ("unknown", "the time limit of 0.3 s ran out")


def test_an_answer_that_the_checker_rejects_is_never_shown(solve, monkeypatch):
    liar = Engine("", lambda puzzle, run, limit: iter([Track(8, 8, {})]))
    monkeypatch.setitem(registry.find("traintracks").engines, "dfs", liar)
    finished = solve("traintracks", EXAMPLE, "--engine", "dfs")
    assert (finished.code, finished.out.count("1 4 1 3")) == (3, 1)
    assert "checker rejects" in finished.out


def test_a_narrow_terminal_stacks_the_grids(solve, monkeypatch):
    wide = solve("traintracks", EXAMPLE).out
    monkeypatch.setenv("COLUMNS", "40")
    narrow = solve("traintracks", EXAMPLE).out
    assert narrow.count("\n") == wide.count("\n") + 11
    assert max(map(len, narrow.splitlines())) <= 40


def test_pictures_are_numbered_and_keep_names_as_text(solve, tmp_path):
    puzzle = replace(unpuzzle.parse("traintracks", EXAMPLE), name="<script>&$x^$")
    solve("traintracks", unpuzzle.convert(puzzle, "json"), UNSOLVABLE, "--picture", "p.svg")
    assert ElementTree.parse(tmp_path / "p-1.svg").getroot()[0].text == puzzle.name
    assert (tmp_path / "p-2.svg").exists()
    solve("traintracks", EXAMPLE, "--picture", "p.png")
    with Image.open(tmp_path / "p.png") as picture:
        assert picture.size == (560, 560)


def test_output_that_cannot_hold_boxes_gets_ascii():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [*COMMAND, "traintracks", EXAMPLE, "--engine", "dfs"]
    assert b"+--------+" in subprocess.run(command, env=environment, capture_output=True).stdout


@pytest.mark.parametrize("arguments", [["--help"], ["export", "traintracks", "--help"]])
def test_help_shows_examples(arguments, solve):
    assert "Examples:" in solve(*arguments).out


def test_the_shell_completes_kinds_and_engines(solve, monkeypatch):
    monkeypatch.setenv("_SOLVE_COMPLETE", "bash_complete")
    for words, expected in [("solve tr", "traintracks"), ("solve traintracks --engine d", "dfs")]:
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        assert solve().out == f"plain,{expected}\n"


@posix_only
@pytest.mark.parametrize("engine", ["cpsat", "sat", "sat:glucose4", "sat:kissat404", "dfs"])
def test_ctrl_c_stops_every_engine(engine):
    code, _, err = interrupted("traintracks", HARD, "--engine", engine)
    assert (code, err) == (130, "")


@posix_only
def test_a_closed_pipe_ends_quietly():
    command = [*COMMAND, "traintracks", *[EXAMPLE] * 500, "--engine", "dfs"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@posix_only
def test_a_terminal_gets_colour_and_animation():
    small = "42-1420-2221-33SW"
    animated = on_a_terminal("traintracks", small, "--animate")
    assert "Step 7" in animated
    assert "\x1b[32m" in animated
    assert "\x1b" not in on_a_terminal("traintracks", small, "--engine", "dfs", NO_COLOR="1")
