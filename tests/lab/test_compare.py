import csv
import json
import re
import signal
import subprocess
from dataclasses import replace

import psutil
import pytest

import unpuzzle
from tests.support import COMMAND, EXAMPLE, FIXTURES, fake_solver, posix_only
from unpuzzle.api.solving import Request
from unpuzzle.lab.summary import par2, speed_ups
from unpuzzle.lab.trial import Measurement, Trial, agree

SMALL = "42-1420-2221-33SW"
HARD = FIXTURES / "hard-60x60.json"
# The first call of a solver is the warm-up, on the 8x8 example.
ON_THE_SMALL_ONE = 'if [ "$(wc -l < "$1")" -lt 2000 ]; then {}; fi; echo "s UNKNOWN"'


@pytest.mark.parametrize(
    ("kind", "puzzle", "engines"),
    [
        ("traintracks", EXAMPLE, "cpsat,sat:glucose4,dfs"),
        ("pegs", "cross", "sat,beam"),
        ("boggle", "arm/bes/nim", "graph,sat,dfs"),
    ],
)
def test_json_has_an_object_for_each_puzzle_and_engine(kind, puzzle, engines, solve):
    finished = solve(
        "compare", kind, puzzle, puzzle, "--engines", engines, "--repeat", 3, "--jobs", 2, "--json"
    )
    assert (finished.code, [r["engine"] for r in finished.objects]) == (0, engines.split(",") * 2)
    for row in finished.objects:
        assert row["min_seconds"] <= row["median_seconds"] == row["seconds"] <= row["max_seconds"]
        assert row["build_seconds"] + row["solve_seconds"] == pytest.approx(
            row["seconds"], abs=1e-5
        )
        assert (row["runs"], row["setup"]["threads"], row["setup"]["seed"]) == (3, 1, 0)
        assert row["peak_megabytes"] > 10


def test_a_time_out_is_a_bound_in_every_report(solve, tmp_path):
    named = replace(unpuzzle.parse("traintracks", SMALL), name="=1+1<script>")
    files = ["--csv", "r.csv", "--html", "r.html", "--plot", "r.png"]
    puzzles = [HARD, unpuzzle.convert(named, "json")]
    finished = solve(
        "compare", "traintracks", *puzzles, "--engines", "sat,dfs", "--time-limit", 0.5, *files
    )
    assert (finished.code, finished.out.count("> 0.5 s")) == (3, 2)
    assert "dfs: Python" in finished.out
    with (tmp_path / "r.csv").open(newline="", encoding="utf-8") as stream:
        hard, _, easy, _ = csv.DictReader(stream)
    assert (hard["fate"], hard["median_seconds"], easy["name"]) == ("timeout", "", "'=1+1<script>")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    assert re.findall(r'(?:src|href)="(\w+):', page) == ["data"]
    assert (tmp_path / "r.png").read_bytes().startswith(b"\x89PNG")


@posix_only
@pytest.mark.parametrize(
    ("misdeed", "fate", "code"),
    [
        ("kill -STOP $PPID", "timeout", 0),
        ("kill -SEGV $PPID", "crash", 0),
        ("echo 's UNSATISFIABLE'; exit", "decided", 1),
        ("echo 's SATISFIABLE'; echo 'v 1 0'; exit", "wrong", 1),
    ],
)
def test_a_run_that_hangs_crashes_or_lies_is_a_row(misdeed, fate, code, solve, tmp_path):
    solver = fake_solver(tmp_path, ON_THE_SMALL_ONE.format(misdeed))
    engines = ["--engines", f"sat:{solver},dfs", "--time-limit", 1]
    finished = solve("compare", "traintracks", SMALL, EXAMPLE, *engines, "--json")
    assert [row["fate"] for row in finished.objects] == [fate, "decided", "gave up", "decided"]
    assert (finished.code, "DISAGREE" in finished.err) == (code, code == 1)


def test_the_memory_limit_ends_a_run():
    wide = "\n".join(["100 " * 200, *["A " * (r < 2) + ". " * 200 + "100" for r in range(200)]])
    puzzles = [unpuzzle.parse("traintracks", text) for text in (wide, SMALL)]
    comparison = unpuzzle.compare(puzzles, "sat", 60, memory_limit=150)
    assert [trial.fate for trial in comparison.trials] == ["memory", "decided"]


@posix_only
@pytest.mark.parametrize(
    "verb",
    [
        ["compare", "traintracks", "--engines", "dfs", "--time-limit", "99"],
        ["traintracks", "--engine", "dfs"],
    ],
)
def test_ctrl_c_keeps_finished_rows_and_leaves_no_process(verb):
    command = [*COMMAND, *verb, SMALL, HARD, HARD, "--jobs", "2", "--json"]
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["status"] == "solved"
        workers = process.children(recursive=True)
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (130, b"")
    assert workers
    assert not any(worker.is_running() for worker in workers)


def trial(number, engine, *times):
    result = unpuzzle.solve(unpuzzle.parse("traintracks", SMALL), "dfs")
    failed = Request.of(result.kind, engine).given_up(result.puzzle, "")
    runs = [
        Measurement(replace(result, engine=engine, seconds=t), "decided", 1)
        if t
        else Measurement(failed, "timeout", 1)
        for t in times
    ]
    return Trial(number, runs, time_limit=10)


def test_the_summarys_arithmetic():
    ours = [trial(0, "sat", 1, None, 0.5), trial(1, "sat", 2), trial(2, "sat", None, 3)]
    baseline = [trial(0, "dfs", 4), trial(1, "dfs", None), trial(2, "dfs", 1)]
    assert par2(ours) == pytest.approx((1 + 2 + 20) / 3)
    assert speed_ups(ours, baseline) == ([4], [5])


def test_boggle_engines_must_find_the_same_words():
    results = [
        unpuzzle.solve(unpuzzle.parse("boggle", "ar/me", words=w)) for w in (["arm"], ["ram"])
    ]
    first, second = (Trial(0, [Measurement(result, "decided", 1)], 1) for result in results)
    assert agree([first, first])
    assert not agree([first, second])
