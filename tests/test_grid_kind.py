"""Plug-ins as the first release's manual had them, and everything that `kit.grid_kind` derives."""

import json
import sys
from functools import cache
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import pytest

import unpuzzle
from tests.reasoning.test_back_ends import by_gecode
from tests.support import projected_models, reference
from unpuzzle import kit
from unpuzzle.models import registry

pytestmark = pytest.mark.usefixtures("plugins_installed")
KINDS = ["slitherlink", "masyu", "hitori"]
each_kind = pytest.mark.parametrize("kind", KINDS)


def rows_in(text):
    return json.loads(unpuzzle.convert(unpuzzle.parse("slitherlink", text), "json"))["rows"]


def example(kind):
    return registry.find(kind).example


@pytest.mark.parametrize(
    ("kind", "record"),
    [
        pytest.param(kind, *each.values, marks=each.marks, id=f"{kind}-{each.id}")
        for kind in KINDS
        for each in reference(f"grids/{kind}.jsonl")
    ],
)
def test_published_answers(kind, record):
    puzzle = unpuzzle.parse(kind, json.dumps(record))
    for engine in "cpsat", "sat":
        result = unpuzzle.solve(puzzle, engine, unique=True)
        assert (result.to_json()["answer"], result.facts["unique"]) == (record["answer"], True)
    assert unpuzzle.check(puzzle, str(result))
    assert unpuzzle.parse(kind, unpuzzle.convert(puzzle, "grid")) == puzzle


@each_kind
def test_a_generated_puzzle_is_unique_by_every_back_end(kind, solve):
    puzzle = unpuzzle.parse(kind, solve("generate", kind, "--size", "7x7", "--seed", 1).out)
    assert (puzzle.height, puzzle.width) == (7, 7)
    found = [
        unpuzzle.solve(puzzle, engine, all=True).solutions for engine in ("cpsat", "sat", "dfs")
    ]
    cnf = unpuzzle.to_cnf(puzzle)
    found.append(tuple(map(cnf.decode, projected_models(cnf.cnf))))
    found.append(tuple(by_gecode(unpuzzle.export(puzzle, "minizinc"), "-a")))
    assert (len(set(found)), len(found[0])) == (1, 1)
    facts = [fact for hint in unpuzzle.walkthrough(puzzle) for fact in hint.data["facts"]]
    assert {tuple(name) for *name, value in facts if value} == found[0][0]


@each_kind
def test_every_verb_takes_it(kind, solve):
    puzzle = example(kind)
    solved = solve(kind, puzzle, "--unique", "--save", "--proof", "p.drat", "--picture", "p.svg")
    assert (solved.code, Path("p.drat").exists()) == (0, True)
    assert ElementTree.parse("p.svg").getroot().tag.endswith("svg")
    for flags in [], ["--ascii"], ["--json"]:
        assert solve("check", kind, puzzle, "-", stdin=solve(kind, puzzle, *flags).out).code == 0
    assert "breaks the rule" in solve("check", kind, puzzle, "[]").out
    answer = solve(kind, puzzle, "--json").objects[0]["answer"]
    assert solve("history", "show", 1, "--json").objects[0]["answer"] == answer
    assert solve("compare", kind, puzzle).code == solve("hint", kind, puzzle).code == 0
    solve("export", kind, puzzle, "-o", "m.cnf")
    (true,) = projected_models(unpuzzle.to_cnf(unpuzzle.parse(kind, puzzle)).cnf)
    printed = f"s SATISFIABLE\nv {' '.join(map(str, true))} 0\n"
    assert solve("decode", "m.cnf", "-", "--json", stdin=printed).objects[0]["answer"] == answer
    assert solve("grade", kind, puzzle).code == 0


def test_a_conflict_names_its_clues(solve):
    (result,) = solve("slitherlink", "30../..../...2", "--json").objects
    assert (result["conflict"], result["minimal"]) == ([[0, 0], [0, 1]], True)


@pytest.mark.parametrize(
    "text",
    [
        "3 . 1 .\n. . . .\n. 2 . 0",
        "3-1-\n----\n-2-0",
        "3 4\n3 - 1 -\n- - - -\n- 2 - 0",
        "3,,1,\n,,,\n,2,,0",
        "3.1./..../.2.0",
        "title: x\n\n3.1.\n\n....\n\n.2.0  # a comment\n",
        '{"rows": [[3, null, "1", "-"], [".", ".", ".", "."], ["", 2, ".", 0]]}',
        '{"rows": ["3.1.", "....", ".2.0"]}',
    ],
)
def test_rows_are_read_as_people_write_them(text):
    assert rows_in(text) == [[*"3.1."], [*"...."], [*".2.0"]]


def test_a_spreadsheets_blank_first_row_is_a_row():
    assert rows_in(",,\n1,,2\n,,\n") == [[*"..."], [*"1.2"], [*"..."]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3 .\n. 7", "line 2: '7' is not a clue"),
        ("3 . .\n. 1", "row 2 has 2 cells"),
        ("3.\n.1\n\n2.\n.2", "--- between"),
        ("-2-\n---\n1--", "write . for -"),
        ("." * 101 + "\n" + "." * 101, "limit"),
        ('{"rows": []}', "no cells"),
    ],
)
def test_what_is_unclear_is_refused(text, cause):
    with pytest.raises(unpuzzle.InputError, match=cause):
        unpuzzle.parse("slitherlink", text)


def latin(grid, model):
    numbers = range(1, grid.width + 1)
    holds = model.variables("holds", [(*cell, n) for cell in grid.cells for n in numbers])
    with model.rule("each cell holds a number, and each line holds each once"):
        for cell in grid.cells:
            model.count([holds[*cell, n] for n in numbers], 1)
        for line, n in product(grid.lines, numbers):
            model.count([holds[*cell, n] for cell in line], 1)
    for cell, number in grid.clues.items():
        model.clause(holds[*cell, int(number)], clue=cell)


def lamps(grid, model):
    lamp = model.variables("lamp", [cell for cell in grid.cells if cell not in grid.clues])
    with model.rule("each line has a lamp"):
        for line in grid.lines:
            model.count([lamp[cell] for cell in line if cell in lamp], 1)


LATIN = kit.grid_kind("latin", "", "1./..", latin, "123")
LAMPS = kit.grid_kind("lamps", "", "#./..", lamps, {"#": "█"}, mark="●")


@pytest.fixture
def more_kinds(monkeypatch):
    points = {"latin": "LATIN", "lamps": "LAMPS", "misnamed": "LATIN", "missing": "NOTHING"}
    monkeypatch.setitem(sys.modules, "more_kinds", sys.modules[__name__])
    installed = {name: f"more_kinds:{record}" for name, record in points.items()}
    monkeypatch.setattr(registry, "_installed", cache(lambda: installed))


def test_a_mistake_in_a_package_is_named_and_spoils_nothing_else(more_kinds, solve):
    assert "test_grid_kind.py, line" in solve("latin", "3./..").err
    assert "same name" in solve("misnamed", "1./..").err
    assert "does not load: AttributeError" in solve("missing", "1./..").err
    assert "lamps" in solve("--help").out


def test_an_answer_has_its_own_mark_and_a_fault_its_place(more_kinds, solve):
    assert "│▒▒▒ ● │\n│ ●  · │" in solve("lamps", "#./..").out
    for flags in [], ["--ascii"]:
        assert not solve(
            "check", "lamps", "#./..", "-", stdin=solve("lamps", "#./..", *flags).out
        ).code
    assert "at row 2, column 1" in solve("check", "lamps", "#./..", "█ ●\n● ●").out
    assert solve("check", "lamps", "#./..", "█●\n●.").code == 0
    assert "no part of an answer" in solve("check", "lamps", "#./..", "█ %\n% .").err


def test_a_hint_does_not_repeat_a_given(more_kinds):
    hints = [hint.data["facts"] for hint in unpuzzle.walkthrough(unpuzzle.parse("latin", "1./.."))]
    placed = [fact[1:4] for facts in hints for fact in facts if fact[-1]]
    assert sorted(placed) == [[0, 1, 2], [1, 0, 2], [1, 1, 1]]
