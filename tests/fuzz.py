"""Fuzzes a parser: `python -m tests.fuzz TARGET -max_total_time=180`. It needs atheris.

Any input must give a result or an `UnpuzzleError`. What it finds belongs in `test_fuzzing.py`.
"""

import json
import sys
import tempfile
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

KINDS = "traintracks", "pegs", "boggle"
SMALL = {"traintracks": "42-1420-2221-33SW", "pegs": "xx.x", "boggle": "arm/bes/nim"}
#: numba cannot compile what atheris has instrumented.
COMPILED = [
    *(f"unpuzzle.models.boggle.engines.{name}" for name in ("kernel", "batch_kernel")),
    *("unpuzzle.native", "unpuzzle.models.pegs.engines.kernel"),
]
ROOT = Path(__file__).parent.parent
INPUTS = ROOT / "tests/fixtures/inputs"
GENRES = sorted(path.stem for path in (ROOT / "unpuzzle/models/genres").glob("[a-z]*.py"))


def puzzles(kind, path):
    """Whatever is read must also be written, and read back as the same."""
    import unpuzzle

    for puzzle in unpuzzle.load_all(kind, path):
        unpuzzle.convert(puzzle, "grid").encode()
        assert unpuzzle.parse(kind, unpuzzle.convert(puzzle, "json")) == puzzle


def solutions(path):
    import unpuzzle

    for kind in KINDS:
        with suppress(unpuzzle.UnpuzzleError):
            unpuzzle.check(_small(kind), path)


def words(path):
    import unpuzzle

    unpuzzle.solve(unpuzzle.parse("boggle", "ar/me", words=path), "dfs")
    unpuzzle.check(unpuzzle.parse("boggle", "ar/me", words=path, fold_accents=True), "arm")


def dimacs(path):
    """An exported file, a NUL, and a solver's answer; or the answer alone."""
    import unpuzzle

    model, _, answer = path.read_bytes().rpartition(b"\0")
    path.write_bytes(answer)
    path.with_name("model").write_bytes(model or _exported("pegs"))
    unpuzzle.decode(path.with_name("model"), path)


def genres(path):
    """A genre's name on a line, and then its puzzles; or with a NUL, its example's solution."""
    import unpuzzle

    name, _, content = path.read_bytes().partition(b"\n")
    kind = name.decode() if name.decode("latin-1") in GENRES else GENRES[sum(name) % len(GENRES)]
    path.write_bytes(content.removeprefix(b"\0"))
    if content.startswith(b"\0"):
        unpuzzle.check(_example(kind), path)
        return
    with suppress(unpuzzle.UnpuzzleError):
        unpuzzle.identify(content.decode("latin-1"))
    for puzzle in unpuzzle.load_all(kind, path):
        for form in _forms(kind):
            try:
                text = unpuzzle.convert(puzzle, form)
            except unpuzzle.UsageError:
                continue  # The form cannot hold it.
            try:
                assert unpuzzle.parse(kind, text) == puzzle, text
            except unpuzzle.UnpuzzleError as error:
                raise AssertionError(text) from error


TARGETS = {kind: partial(puzzles, kind) for kind in KINDS}
TARGETS |= {target.__name__: target for target in (solutions, words, dimacs, genres)}


@cache
def _small(kind, **options):
    import unpuzzle

    words = {"words": ["arm", "bear"]} if kind == "boggle" else {}
    return unpuzzle.parse(kind, SMALL[kind], **words, **options)


@cache
def _exported(kind):
    import unpuzzle

    return unpuzzle.export(_small(kind, word="arm") if kind == "boggle" else _small(kind)).encode()


@cache
def _example(kind):
    import unpuzzle
    from unpuzzle.models import registry

    return unpuzzle.parse(kind, registry.find(kind).example)


def _forms(kind):
    from unpuzzle.models import registry

    return registry.find(kind).formats.names


def _genre_seeds():
    import unpuzzle

    folder = ROOT / "tests/fixtures/genres"
    for line in (folder / "cases.jsonl").read_text().splitlines():
        kind, name = json.loads(line)["command"].split()
        yield f"{kind}\n".encode() + (folder / name).read_bytes()
    for kind in GENRES:
        solved = str(unpuzzle.solve(_example(kind)))
        forms = (unpuzzle.convert(_example(kind), form) for form in _forms(kind))
        yield from (f"{kind}\n{text}".encode() for text in (*forms, solved, f"\0{solved}"))


def seeds(target):
    from pysat.formula import CNF
    from pysat.solvers import Solver

    import unpuzzle
    from unpuzzle.api.writing import forms_of
    from unpuzzle.models import registry

    prefix = {"traintracks": "tt-", "words": "words-"}.get(target, f"{target}-")
    yield from (path.read_bytes() for path in sorted(INPUTS.glob(f"{prefix}*")))
    if target in KINDS:
        yield from (path.read_bytes() for path in (ROOT / "puzzles" / target).iterdir())
        for puzzle in _small(target), unpuzzle.parse(target, registry.find(target).example):
            for form in forms_of(registry.find(target)):
                with suppress(unpuzzle.InputError):
                    yield unpuzzle.convert(puzzle, form).encode()
    elif target == "genres":
        yield from _genre_seeds()
    elif target == "words":
        yield from (
            "arm\nMare\nréam\nit's\n".encode(codec) for codec in ("utf-8", "utf-16", "cp1252")
        )
    if target == "solutions":
        yield from (b"1-3, 4-2", b"(0, 0) -> (0, 2)\n(0, 3) -> (0, 1)", b"1. 11 13\n2. 14 12")
    for kind in KINDS if target == "solutions" else ():
        result = unpuzzle.solve(_small(kind))
        yield from (
            str(form).encode() for form in (result, result.solution, json.dumps(result.to_json()))
        )
    for kind in KINDS if target == "dimacs" else ():
        with Solver(bootstrap_with=CNF(from_string=_exported(kind).decode())) as solver:
            solver.solve()
            values = " ".join(map(str, solver.get_model()))
        yield _exported(kind) + f"\0s SATISFIABLE\nv {values} 0\n".encode()
        yield from (f"SAT\n{values} 0\n".encode(), b"s UNSATISFIABLE\n")


def attempt(target, content, folder):
    """True for a result, and False for a refusal."""
    import unpuzzle

    (path := folder / "input").write_bytes(content)
    with suppress(unpuzzle.UnpuzzleError):
        TARGETS[target](path)
        return True
    return False


def main(target, *flags):
    import atheris

    with tempfile.TemporaryDirectory() as name:
        (corpus := Path(name, "corpus")).mkdir()
        with atheris.instrument_imports(include=["unpuzzle"], exclude=COMPILED):
            for number, seed in enumerate(seeds(target)):
                (corpus / str(number)).write_bytes(seed)
                attempt(target, seed, Path(name))
        arguments = [sys.argv[0], str(corpus), "-timeout=20", *flags]
        atheris.Setup(arguments, lambda content: attempt(target, content, Path(name)) and None)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
