"""What the first release stored with its example plug-ins opens with the built-in genres."""

import json
import shutil

import pytest

import unpuzzle
from tests.support import FIXTURES

SAVED = FIXTURES / "saved-with-plugins"
PUZZLES = {
    "hitori": "4 12 12 3/4 1 12 ./12 3 4 1/1 3 3 1",
    "masyu": ".w../..../w..b/....",
    "slitherlink": "332./2.../..3./.2.2",
}


@pytest.mark.parametrize("genre", PUZZLES)
def test_a_cnf_file(genre):
    result = unpuzzle.decode(SAVED / f"{genre}.cnf", SAVED / f"{genre}.answer")
    assert (result.status, result.puzzle) == ("solved", unpuzzle.parse(genre, PUZZLES[genre]))


@pytest.mark.parametrize("is_imported", [False, True])
def test_a_history(solve, is_imported):
    if is_imported:
        assert solve("history", "import", SAVED / "history.jsonl", "--db", "h.db").code == 0
    else:
        shutil.copy(SAVED / "history.db", "h.db")
    lines = (SAVED / "history.jsonl").read_text().splitlines()
    exported = (json.loads(line)["result"] for line in lines)
    answers = {saved["kind"]: saved["answer"] for saved in exported}
    for number in 1, 2, 3:
        (shown,) = solve("history", "show", number, "--db", "h.db", "--json").objects
        assert shown["answer"] == answers.pop(genre := shown["kind"])
        drawn = solve("history", "show", number, "--db", "h.db").out
        assert unpuzzle.parse(genre, drawn) == unpuzzle.parse(genre, PUZZLES[genre])
