"""Every kind of result, with the time running out at every point, on a clock that the test owns."""

import math
from itertools import count

import pytest

import unpuzzle
from unpuzzle.core import run
from unpuzzle.reasoning import search

LIMIT = 1000
BEST = frozenset({("x", 0), ("x", 1)})


def model_for(aim):
    """Only one answer costs 1, and none less. Eight keep the rules."""
    x = (model := unpuzzle.Model()).variables("x", range(5))
    holes = model.integers("hole", range(2), 0, 1, answer=False)
    model.all_different(holes)
    model.add([x[0], x[1] == (holes[0] + holes[1] == 1)])
    cost = sum(x.values()) - 1
    if aim == "cost":
        model.minimise(cost)
    elif aim == "value":
        model.maximise(-cost)
    elif aim == "none":
        model.add(~x[1])
    return model


def results(monkeypatch, model, engine, **question):
    """With the clock jumping past the limit at its first reading, its second, and so on."""
    for readings in count():
        left = iter(range(readings))
        monkeypatch.setattr(
            run, "perf_counter", lambda left=left: next(left, None) is None and LIMIT
        )
        monkeypatch.setattr(run.Run, "seconds", property(lambda self: run.perf_counter()))
        yield unpuzzle.solve(model, engine, LIMIT, threads=1, **question)
        if next(left, None) is not None:
            return


@pytest.mark.parametrize("question", [{}, {"unique": True}, {"all": True}], ids=str)
@pytest.mark.parametrize("aim", ["cost", "value"])
@pytest.mark.parametrize("engine", ["cpsat", "sat", "dfs", None, "handing over"])
def test_the_best_so_far_is_kept_and_only_the_best_is_called_proved(
    engine, aim, question, monkeypatch
):
    if engine == "handing over":
        turns = [("sat", 0), ("cpsat", 0), ("sat", 1), ("dfs", None)]
        monkeypatch.setattr(search, "starting_with", lambda *_: lambda model, found: turns)
        engine = None
    best_so_far, flag = math.inf, {"cost": "minimal", "value": "maximal"}[aim]
    for result in results(monkeypatch, model_for(aim), engine, **question):
        facts = result.facts
        if result.status == "unknown":
            assert best_so_far == math.inf
            continue
        assert abs(facts[aim]) == len(result.solution) - 1 <= best_so_far
        best_so_far = abs(facts[aim])
        assert result.solutions == (BEST,) or not facts[flag]
        assert facts.get("unique") in ((True, None) if facts[flag] else (None,))
        assert facts[flag] or not facts.get("complete")
        assert facts[flag] or result.outcome.verdict == "unknown"
    assert facts[flag]
    assert facts.get("unique", True) is facts.get("complete", True) is True


@pytest.mark.parametrize("engine", ["cpsat", "sat", "dfs", None])
def test_nothing_is_claimed_that_was_not_finished(engine, monkeypatch):
    for result in results(monkeypatch, model_for("none"), engine):
        assert result.status in ("unknown", "unsolvable")
    assert result.status == "unsolvable"
    for result in results(monkeypatch, model_for("any"), engine, unique=True):
        assert result.status == "unknown" or result.facts["unique"] in (False, None)
    assert result.facts["unique"] is False
    (few := model_for("any")).add(~few["x"][i] for i in [2])
    for result in results(monkeypatch, few, engine, all=True):
        assert result.status != "unsolvable"
        assert not result.facts.get("complete") or len(set(result.solutions)) == 4
    assert result.facts["complete"]
