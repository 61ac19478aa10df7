import json
import subprocess

import pytest

from tests.support import COMMAND, projected_models
from unpuzzle.encoders import dimacs

pytestmark = pytest.mark.usefixtures("plugins_installed")


def test_it_is_listed_and_refuses_bad_input(solve):
    assert "N-Queens" in solve("--help").out
    assert "from 1 to 100" in solve("queens", "many").err


def test_its_engines_agree_with_the_known_answers():
    command = [*COMMAND, "compare", "queens", *map(str, range(1, 7)), "--json"]
    finished = subprocess.run(command, capture_output=True, text=True, check=True)
    answers = {(r["name"], r["status"]) for r in map(json.loads, finished.stdout.splitlines())}
    assert answers == {(n, "unsolvable" if n in "23" else "solved") for n in "123456"}


def test_its_exported_formula_has_the_92_solutions_and_decodes(solve):
    solve("export", "queens", "8", "-o", "queens.cnf")
    with open("queens.cnf") as lines:
        models = list(projected_models(dimacs.read(lines).encoding.cnf))
    assert len(models) == 92
    answer = f"s SATISFIABLE\nv {' '.join(map(str, models[0]))} 0\n"
    (result,) = solve("decode", "queens.cnf", "-", "--json", stdin=answer).objects
    assert sorted(result["queens"]) == list(range(8))


@pytest.mark.parametrize(
    "command",
    [
        "hint queens 4",
        "grade queens 4",
        "generate queens",
        "check queens 4 1",
        "queens 4 --save",
        "queens 4 --picture queens.svg",
    ],
)
def test_what_it_cannot_do_is_refused(solve, command):
    finished = solve(*command.split())
    assert finished.code == 2
    assert "queens" in finished.err


def test_its_help_offers_only_what_it_can_do(solve):
    offered = solve("queens", "--help").out
    assert "--proof" in offered
    assert not [flag for flag in ("--picture", "--save", "--db", "--animate") if flag in offered]
    assert "queens" in solve("export", "--help").out
    assert "queens" not in solve("hint", "--help").out
