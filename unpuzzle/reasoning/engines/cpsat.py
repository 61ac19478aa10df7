"""The `cpsat` engine."""

import os
from collections.abc import Iterator
from contextlib import closing
from itertools import compress, count

from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders.cpsat import Proto
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.modelling.model import Model
from unpuzzle.solvers import cpsat

_LONE_CONFLICTS = 1_000
_MOST_WORKERS = 8


def solutions(
    model: Model, run: Run, limit: int, conflicts: int | None = None
) -> Iterator[set[int]]:
    with run.building():
        proto = Proto(model)
    if limit > 1:
        found = _distinct(proto, model, run, limit, conflicts)
    elif conflicts is None:
        found = _first(proto, model, run)
    else:
        found = cpsat.solutions(str(proto), run, conflicts=conflicts)
    return (set(compress(count(1), values[: model.size])) for values in found)


def _first(proto: Proto, model: Model, run: Run) -> Iterator[list[int]]:
    """One worker starts. If a solution proves hard to find, the lemmas and more workers join in."""
    workers = run.threads or min(os.cpu_count() or 1, _MOST_WORKERS)
    try:
        yield from cpsat.solutions(
            str(proto), run, conflicts=_LONE_CONFLICTS if workers > 1 else None
        )
    except OverBudget:
        with run.building():
            (lemmas := Cnf()).variables = proto.size
            if model.lemmas:
                model.lemmas(model, lemmas)
            proto.extend(lemmas)
        yield from cpsat.solutions(str(proto), run, workers=workers)


def _distinct(
    proto: Proto, model: Model, run: Run, limit: int, conflicts: int | None
) -> Iterator[list[int]]:
    """CP-SAT counts auxiliary variables too, so when an answer comes twice, it starts afresh."""
    variables, seen, forbidden = model.answer_variables(), dict[bytes, None](), 0
    while True:
        with closing(cpsat.solutions(str(proto), run, limit - len(seen), 1, conflicts)) as found:
            for values in found:
                if (answer := bytes(values[v - 1] for v in variables)) in seen:
                    break
                seen[answer] = None
                yield values
            else:
                return
        for answer in list(seen)[forbidden:]:
            proto.clause(-v if value else v for v, value in zip(variables, answer, strict=True))
        forbidden = len(seen)
