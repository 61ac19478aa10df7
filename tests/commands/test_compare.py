from tests.support import EXAMPLE, FIXTURES
from unpuzzle.core.kind import Engine
from unpuzzle.models import registry


def test_json_has_an_object_for_each_puzzle_and_engine(solve):
    finished = solve("compare", "traintracks", EXAMPLE, "42-1420-2221-33SW", "--json")
    assert [r["engine"] for r in finished.objects] == ["cpsat", "sat", "dfs"] * 2
    assert finished.code == 0


def test_a_time_out_is_shown_as_a_bound(solve):
    hard = FIXTURES / "hard-30x30.json"
    assert "> 0.2 s" in solve("compare", "traintracks", hard, "--time-limit", 0.2).out


def test_engines_that_disagree_fail_the_command(solve, monkeypatch):
    pessimist = Engine("", lambda puzzle, run, limit: iter([]))
    monkeypatch.setitem(registry.find("traintracks").engines, "dfs", pessimist)
    finished = solve("compare", "traintracks", EXAMPLE)
    assert finished.code == 1
    assert "disagree" in finished.err
