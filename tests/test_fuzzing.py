"""The fuzzer's targets, on seeded mutations of its seeds and on what it has found."""

from random import Random

import pytest

from tests.fuzz import TARGETS, attempt, seeds


@pytest.mark.parametrize("target", TARGETS)
def test_a_damaged_file_gives_a_result_or_a_refusal(target, tmp_path):
    chance, originals = Random(0), list(seeds(target))
    assert any(attempt(target, original, tmp_path) for original in originals)
    for _ in range(150):
        content, other = chance.choices(originals, k=2)
        start, source = chance.randrange(len(content)), chance.randrange(len(other))
        graft = chance.choice([other[source : source + chance.randrange(9)], chance.randbytes(1)])
        attempt(target, content[:start] + graft + content[start + chance.randrange(4) :], tmp_path)


@pytest.mark.parametrize(
    ("target", "content"),
    [
        ("genres", "tapa\n┌───┐\n\n└───┘".encode()),
        ("traintracks", b",?,,\nA,EW,\n,,',,,,\n"),
        ("pegs", b"start:\n##\ngoal:\nox-"),
    ],
)
def test_what_the_fuzzer_found_is_refused(target, content, tmp_path):
    assert not attempt(target, content, tmp_path)
