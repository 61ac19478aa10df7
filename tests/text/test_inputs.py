"""Files as people really keep them, each with its right answer."""

import json
import shutil

import pytest

from tests.support import FIXTURES

INPUTS = FIXTURES / "inputs"
CASES = [
    json.loads(line) | {"folder": folder}
    for folder in (INPUTS, FIXTURES / "genres")
    for line in (folder / "cases.jsonl").read_text(encoding="utf-8").splitlines()
]
#: Where `cases.jsonl` allows a refusal and we give one: what it must say.
REFUSALS = {
    "tt-rows-cols.txt": "line 1: 'ROWS: 4 3 3 2 5 2' does not begin a Train Tracks",
    "tt-blank-last-count.csv": "line 1: a column has no count",
    "tt-far-B.txt": "line 6: B is in line with no column",
    "pegs-two-boards.txt": "line 6: this looks like several boards",
    "boggle-run12.txt": "3 rows of 4, or 4 of 3",
    "sudoku-short.txt": "the line has 80 cells, and a grid of 9x9 has 81",
    "slitherlink-cut.txt": "the link is cut off",
    "variant.txt": "a variant of slitherlink, 'f'",
    "other-genre.txt": "this puzzle is akari, not slitherlink",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["command"])
def test_it_is_read_rightly_or_refused_with_its_cause(case, solve, tmp_path):
    shutil.copytree(case["folder"], tmp_path, dirs_exist_ok=True)
    words = case["command"].split()
    finished = solve(*words, *["--json"] * (words[0] != "convert"))
    if cause := next(filter(None, map(REFUSALS.get, words)), None):
        assert (case["may_refuse"], finished.code, cause in finished.err) == (True, 2, True)
    elif "may_say" in case and not case["expect"]:
        assert case["may_say"] in finished.err
    elif "may_say" in case and finished.code:
        assert case["may_say"] in finished.objects[0]["reason"]
    else:
        assert finished.code in (0, 1), finished.err
        for found, expected in zip(finished.objects, case["expect"], strict=True):
            for key, value in expected.items():
                is_length = isinstance(value, int) and isinstance(found[key], list)
                assert (len(found[key]) if is_length else found[key]) == value
