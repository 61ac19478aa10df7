import re

import pytest


@pytest.mark.parametrize("kind", ["traintracks", "pegs", "boggle"])
def test_a_seed_gives_the_same_puzzles_with_any_jobs_and_they_read_back(kind, solve, tmp_path):
    made = solve("generate", kind, "--count", 5, "--seed", 2, "--pdf", "b.pdf").out
    assert made == solve("generate", kind, "--count", 5, "--seed", 2, "--jobs", 2).out
    assert made != solve("generate", kind, "--count", 5, "--seed", 3).out
    assert [r["status"] for r in solve(kind, "-", "--json", stdin=made).objects] == ["solved"] * 5
    assert all(r["grade"] for r in solve("grade", kind, "-", "--json", stdin=made).objects)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "b.pdf").read_bytes())) >= 4


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        (["traintracks", "--size", "big"], 2, "10x8"),
        (["traintracks", "--size", "201x5"], 2, "200x200"),
        (["traintracks", "--size", "2x1", "--difficulty", "hard"], 3, "no hard puzzle"),
        (["pegs", "--size", "2x2"], 3, "no medium 2x2"),
        (["boggle", "--size", "2x2", "--containing", "abc,def"], 1, "need 6 tiles"),
        (["boggle", "--best", "--containing", "abc"], 2, "do not go together"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, code, message, solve):
    finished = solve("generate", *arguments)
    assert (finished.code, finished.out, message in finished.err) == (code, "", True)
