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


TARGETS = {kind: partial(puzzles, kind) for kind in KINDS}
TARGETS |= {target.__name__: target for target in (solutions, words, dimacs)}


@cache
def _small(kind, **options):
    import unpuzzle

    words = {"words": ["arm", "bear"]} if kind == "boggle" else {}
    return unpuzzle.parse(kind, SMALL[kind], **words, **options)


@cache
def _exported(kind):
    import unpuzzle

    return unpuzzle.export(_small(kind, word="arm") if kind == "boggle" else _small(kind)).encode()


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
