"""New puzzles, each from a seed of its own, so that any number of jobs makes the same ones."""

import os
import re
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from numbers import Integral
from random import Random
from typing import Any, NamedTuple

from unpuzzle.api.solving import check_time_limit
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import GaveUp, UsageError, unknown_choice
from unpuzzle.base.phrases import plural
from unpuzzle.batch.executors import backend_for, mapped
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import loaded
from unpuzzle.core.order import Order
from unpuzzle.core.run import Run
from unpuzzle.models import registry

Size = tuple[int, int]

_SIZE = re.compile(r"([1-9][0-9]{0,6})(?: ?[xX×] ?([1-9][0-9]{0,6}))?")
_MOST_REPEATS = 200


class _Series(NamedTuple):
    kind: Kind[Any, Any]
    seed: int
    time_limit: float | None
    options: Mapping[str, Any]


class _Item(NamedTuple):
    size: Size | None
    difficulty: str | None
    number: int


@typed
def generate(
    kind: str,
    count: int = 1,
    *,
    size: int | str | Iterable[Any] | None = None,
    difficulty: str | Iterable[str] | None = None,
    seed: int | None = None,
    time_limit: float | None = None,
    jobs: int = 1,
    **options: Any,
) -> Generator[Any, None, None]:
    """New puzzles: `count` of each size and difficulty. The time limit is for each.

    A size is 8, "10x8" or (width, height). Several are a list, or text with commas.
    """
    found = registry.find(kind)
    found.check_options("generate", options)
    check_time_limit(time_limit)
    sizes, grades = sizes_in(size), grades_in(difficulty, found)
    series = _Series(
        found, int.from_bytes(os.urandom(3)) if seed is None else seed, time_limit, options
    )
    items = (_Item(s, g, number + 1) for s in sizes for g in grades for number in range(count))
    return _distinct(series, _first_tries(series, items, jobs))


def sizes_in(given: Any) -> list[Size | None]:
    if given is None:
        return [None]
    several = given.split(",") if isinstance(given, str) else given
    several = list(several) if isinstance(several, Iterable) else [given]
    is_a_pair = len(several) == 2 and all(isinstance(each, Integral) for each in several)
    return list(dict.fromkeys(map(_size, [several] if is_a_pair or not several else several)))


def _size(given: object) -> Size:
    text = "x".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
    if not (match := _SIZE.fullmatch(text.strip())):
        raise UsageError(f"{given!r} is no size; write a width and a height, such as 10x8")
    return int(match[1]), int(match[2] or match[1])


def grades_in(given: str | Iterable[str] | None, kind: Kind[Any, Any]) -> list[str | None]:
    names = [name.strip() for name in (given.split(",") if isinstance(given, str) else given or ())]
    for name in names:
        if name not in kind.advisor.grades:
            raise unknown_choice("difficulty", name, kind.advisor.grades)
    return [*dict.fromkeys(names)] or [None]


def _first_tries(
    series: _Series, items: Iterable[_Item], jobs: int
) -> Generator[tuple[_Item, Any], None, None]:
    make: Callable[[_Item], Any] = partial(_make, series)
    if jobs == 1:
        yield from ((item, make(item)) for item in items)
        return
    from unpuzzle.batch.worker import WorkerLost

    with backend_for(jobs, None) as backend:

        def make_apart(item: _Item) -> Any:
            assert backend.pool
            try:
                with backend.pool.worker() as worker:
                    return worker.call(make, item)
            except WorkerLost as error:
                raise GaveUp(str(error)) from None

        with closing(mapped(backend.executor, make_apart, items, 8 * jobs)) as finished:
            yield from ((item, future.result()) for item, future in finished)


def _distinct(
    series: _Series, made: Generator[tuple[_Item, Any], None, None]
) -> Generator[Any, None, None]:
    """A repeat is made again here, in order, so that the outcome does not depend on the jobs."""
    seen = set[Hashable]()

    def is_new(puzzle: Any) -> bool:
        signature = series.kind.setter.signature if series.kind.setter else None
        mark = signature(puzzle, **series.options) if signature else None
        if mark is not None and mark in seen:
            return False
        seen.add(mark)
        return True

    with closing(made):
        for item, puzzle in made:
            yield puzzle if is_new(puzzle) else _another(series, item, is_new)


def _another(series: _Series, item: _Item, is_new: Callable[[Any], bool]) -> Any:
    """The attempts share one run, and so one time limit and one allowance of work."""
    run = Run(series.time_limit, threads=1)
    with suppress(GaveUp):
        for attempt in range(1, _MOST_REPEATS + 1):
            if is_new(puzzle := _make(series, item, f"/{attempt}", run)):
                return puzzle
    run.check_time()
    made = plural(item.number - 1, "different one")
    raise GaveUp(f"only {made} turned up; ask for fewer, or for a larger size or length")


def _make(series: _Series, item: _Item, attempt: str = "", run: Run | None = None) -> Any:
    if series.kind.setter is None:
        raise UsageError(f"{series.kind.name} has no generator")
    order = Order(item.size, item.difficulty, Random(f"{series.seed}/{item.number}{attempt}"))
    generator = loaded(series.kind.setter.generate)
    puzzle = generator(order, run or Run(series.time_limit, threads=1), **series.options)
    return replace(puzzle, name=f"{puzzle.name}, seed {series.seed}, no. {item.number}")
