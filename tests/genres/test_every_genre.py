"""What must hold for each built-in genre, on its example and on published puzzles."""

import json
import pickle
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest

import unpuzzle
from tests.reasoning.test_back_ends import by_gecode
from tests.support import DATA, ROOT, at_hand, projected_models
from unpuzzle.drawing.style import Style
from unpuzzle.models import registry

FOLDER = ROOT / "unpuzzle/models/genres"
GENRES = sorted(path.stem for path in FOLDER.glob("[a-z]*.py"))
each_genre = pytest.mark.parametrize("genre", GENRES)


def example(genre):
    return unpuzzle.parse(genre, registry.find(genre).example)


def published(genre):
    return list(map(json.loads, at_hand(f"genres/{genre}.jsonl").read_text().splitlines()))


def reads_back(puzzle, answer):
    kind = registry.find(puzzle.kind)
    for form in "grid", "json":
        assert unpuzzle.parse(kind.name, unpuzzle.convert(puzzle, form)) == puzzle
    for style in Style(), Style(ascii=True):
        assert unpuzzle.parse(kind.name, kind.draw(puzzle, None, style)) == puzzle
        solved = kind.draw(puzzle, answer, style)
        assert solved.isascii() or not style.ascii
        assert kind.read_solution(puzzle, solved.splitlines()) == answer
        assert unpuzzle.check(unpuzzle.parse(kind.name, solved), answer)


@each_genre
def test_every_back_end_finds_the_examples_one_answer(genre):
    puzzle = pickle.loads(pickle.dumps(example(genre)))
    found = [unpuzzle.solve(puzzle, e, all=True).solutions for e in ("sat", "cpsat", "dfs")]
    formula = unpuzzle.to_cnf(puzzle)
    found.append(tuple(map(formula.decode, projected_models(formula.cnf))))
    assert (len(set(found)), len(found[0])) == (1, 1)
    reads_back(puzzle, found[0][0])


@each_genre
def test_minizinc_finds_it_too(genre):
    puzzle = example(genre)
    assert by_gecode(unpuzzle.export(puzzle, "minizinc")) == [unpuzzle.solve(puzzle).solution]


@each_genre
def test_every_verb_takes_it(genre, solve):
    puzzle = registry.find(genre).example
    solved = solve(genre, puzzle, "--unique", "--save", "--proof", "p.drat", "--picture", "p.svg")
    assert (solved.code, Path("p.drat").exists()) == (0, True)
    assert ElementTree.parse("p.svg").getroot().tag.endswith("svg")
    assert solve("check", genre, puzzle, "-", stdin=solved.out).code == 0
    assert solve("check", genre, puzzle, "[]").code == 1
    assert solve(genre, "-", stdin=solved.out).code == solve("hint", genre, puzzle).code == 0
    answer = solve(genre, puzzle, "--json").objects[0]["answer"]
    assert solve("history", "show", 1, "--json").objects[0]["answer"] == answer
    solve("export", genre, puzzle, "-o", "m.cnf")
    true = next(projected_models(unpuzzle.to_cnf(example(genre)).cnf))
    printed = f"s SATISFIABLE\nv {' '.join(map(str, true))} 0\n"
    assert solve("decode", "m.cnf", "-", "--json", stdin=printed).objects[0]["answer"] == answer


@pytest.mark.parametrize(
    "genre", [g for g in GENRES if (DATA / f"genres/{g}.jsonl").exists() or not DATA.exists()]
)
def test_published_puzzles(genre):
    """All are read and checked, and the smallest solved. `benchmarks.genres` solves them all."""
    records = published(genre)
    puzzles = [unpuzzle.parse(genre, json.dumps({"url": record["url"]})) for record in records]
    by_size = sorted(zip(puzzles, records, strict=True), key=lambda pair: len(pair[0].cells))
    for rank, (puzzle, record) in enumerate(by_size):
        answer = frozenset(map(tuple, record["answer"]))
        assert unpuzzle.parse(genre, unpuzzle.convert(puzzle, "url")) == puzzle
        if rank % 4 == 0 and rank < 15:
            assert unpuzzle.check(puzzle, answer)
            reads_back(puzzle, answer)
        if rank < 3:
            assert unpuzzle.solve(puzzle, unique=True).solutions == (answer,)
            for fact in Random(0).sample(sorted(answer), 2):
                assert not unpuzzle.check(puzzle, answer - {fact})
