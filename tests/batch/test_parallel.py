import itertools
import os
import signal

import pytest

import unpuzzle
from tests.support import EXAMPLE, fake_solver, posix_only

SMALL = "42-1420-2221-33SW"


def test_jobs_keep_the_input_order_and_its_bad_lines(solve):
    text = "\n".join([EXAMPLE, "12-3-", SMALL, "54-14134544-54234341-47NS.53NE"] * 20)
    runs = [
        solve("traintracks", "-", "--engine", "dfs", "--json", "--jobs", n, stdin=text)
        for n in (1, 3)
    ]
    alone, together = (
        [(r["name"], r["status"], r.get("solution")) for r in run.objects] for run in runs
    )
    assert together == alone
    assert (len(alone), runs[1].code, runs[1].err) == (80, 2, runs[0].err)


def test_an_endless_stream_is_read_only_a_little_ahead():
    puzzle, taken = unpuzzle.parse("traintracks", SMALL), itertools.count()
    results = unpuzzle.solve_all((puzzle for _ in taken), "dfs", jobs=2)
    assert next(results).puzzle is puzzle
    results.close()
    assert next(taken) < 20


@posix_only
def test_a_crash_loses_only_its_own_puzzle(tmp_path):
    script = 'if [ "$(wc -l < "$1")" -lt 2000 ]; then kill -9 $PPID; fi; echo "s UNSATISFIABLE"'
    puzzles = [unpuzzle.parse("traintracks", text) for text in [EXAMPLE] * 14 + [SMALL, EXAMPLE]]
    results = list(unpuzzle.solve_all(puzzles, solver=fake_solver(tmp_path, script), jobs=2))
    assert [result.status for result in results] == ["unsolvable"] * 14 + ["unknown", "unsolvable"]
    assert "crashed" in results[14].reason


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed", reason="the cluster extra is not installed")
    settings = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**settings) as local:
        yield local


def test_a_word_list_travels_to_the_cluster(cluster, solve, tmp_path):
    (tmp_path / "words").write_text("zrm\narm\n")
    shared = [
        "arm/bes/nim",
        "zrm/bes/nim",
        "--words",
        "words",
        "--cluster",
        cluster.scheduler_address,
        "--json",
    ]
    for verb in ["boggle"], ["compare", "boggle", "--engines", "dfs"]:
        assert [result["words"] for result in solve(*verb, *shared).objects] == [["arm"], ["zrm"]]


@posix_only
def test_every_result_arrives_once_though_a_worker_is_killed(cluster):
    text = "\n".join(f"title: {number}\n{EXAMPLE}" for number in range(400))
    puzzles = unpuzzle.load_all("traintracks", text)
    names = []
    for result in unpuzzle.solve_all(puzzles, "sat", cluster=cluster.scheduler_address):
        names.append((result.name, result.status))
        if len(names) == 30:
            os.kill(cluster.workers[0].pid, signal.SIGKILL)
    assert names == [(str(number), "solved") for number in range(400)]
