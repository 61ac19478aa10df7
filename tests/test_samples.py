"""The contract that every kind keeps, on every sample."""

import math
import pickle
from xml.etree import ElementTree

import pytest

import unpuzzle
from tests.support import SAMPLES
from unpuzzle.models import registry

FILES = sorted(path for path in SAMPLES.glob("*/*") if path.stem != "README")
PUZZLES = [
    pytest.param(puzzle, id=f"{path.parent.name}/{path.name}/{index}")
    for path in FILES
    for index, puzzle in enumerate(unpuzzle.load_all(path.parent.name, path))
]
#: These engines must decide samples up to this size, and may give up on larger ones.
REACH = {
    ("traintracks", "dfs"): 64,
    ("traintracks", "anneal"): 0,
    ("pegs", "dfs"): 30,
    ("fillomino", "dfs"): 25,
    ("pegs", "sat-sequential"): 20,
}


def test_every_kind_has_samples():
    assert {path.parent.name for path in FILES} == set(registry.names())


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_every_engine_decides_it_rightly(puzzle):
    kind = registry.find(puzzle.kind)
    truth = "unsolvable" if "unsolvable" in puzzle.name.lower() else "solved"
    for engine in kind.engines:
        if kind.size(puzzle) <= REACH.get((kind.name, engine), math.inf):
            assert unpuzzle.solve(puzzle, engine).status == truth, engine
        else:
            assert unpuzzle.solve(puzzle, engine, time_limit=0.2).status in (truth, "unknown")


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_what_is_printed_reads_back(puzzle):
    for form in "grid", "json":
        for plain in False, True:
            assert (
                unpuzzle.parse(puzzle.kind, unpuzzle.convert(puzzle, form, ascii=plain)) == puzzle
            )
    result = pickle.loads(pickle.dumps(unpuzzle.solve(puzzle)))
    assert ElementTree.fromstring(result._repr_svg_()).tag.endswith("svg")
    if result.solution is not None:
        assert unpuzzle.check(puzzle, result.solution)
        assert unpuzzle.check(puzzle, str(result))
