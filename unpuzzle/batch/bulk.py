"""Hands an engine many puzzles at once, on threads, in constant memory and in input order."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, TypeVar

from unpuzzle.api.reading import Unread, Unreadable
from unpuzzle.api.solving import Request
from unpuzzle.batch.executors import mapped
from unpuzzle.batch.single import Answer, Item, SolveOne, attempt
from unpuzzle.core.lazy import loaded
from unpuzzle.core.outcome import Status
from unpuzzle.core.result import Result
from unpuzzle.core.run import Run

T = TypeVar("T", Item, Item | Unread)
U = TypeVar("U")

#: A chunk is a fraction of a second's work, so that Ctrl-C need not wait for it.
_CHUNK_SIZE = 2**17
#: What an item adds to its own size for the work of handling it.
_READ_SIZE = 48


class Printed(NamedTuple):
    #: Text stands for a solved puzzle, as a line of JSON.
    answers: list[Answer | str]
    #: The puzzles that had to be read for them after all.
    read: list[Item]


def in_bulk(
    items: Iterable[Item], request: Request, solve: SolveOne | None
) -> Iterator[list[Answer]]:
    for chunk, results in _on_threads(partial(_together, request), items, request):
        pairs = zip(chunk, results, strict=True)
        yield [result or attempt(item, request, solve) for item, result in pairs]


def as_json(
    items: Iterable[Item | Unread], request: Request, encode: Callable[[Any], str]
) -> Iterator[Printed]:
    """With no puzzle or result made for a line that the engine can answer as it stands."""

    def work(chunk: list[Item | Unread]) -> tuple[list[Any], list[Item], list[Item]]:
        lines, read = _json_lines(chunk, request, encode)
        rest = [item for item, line in zip(chunk, lines, strict=True) if line is None]
        puzzles = [item.read() if isinstance(item, Unread) else item for item in rest]
        results = zip(puzzles, _together(request, puzzles, len(chunk) > 1), strict=True)
        return [line or next(results) for line in lines], read, puzzles

    for _, (found, samples, puzzles) in _on_threads(work, items, request):
        answers = [f if isinstance(f, str) else f[1] or attempt(f[0], request) for f in found]
        yield Printed(answers, samples + puzzles)


def _json_lines(
    chunk: list[Item | Unread], request: Request, encode: Callable[[Any], str]
) -> tuple[list[str | None], list[Item]]:
    assert request.bulk
    assert request.bulk.json_fields
    unread, read = [item for item in chunk if isinstance(item, Unread)], list[Item]()

    def puzzle_at(index: int) -> Item | None:
        read.append(item := unread[index].read())
        return None if isinstance(item, Unreadable) else item

    json_fields, run = loaded(request.bulk.json_fields), Run(request.time_limit)
    rests = iter(json_fields([item.line for item in unread], puzzle_at, run))
    shared = {"engine": request.label, "status": Status.SOLVED.value}
    kind = encode(request.kind.name)
    middle = encode(shared | {"seconds": round(run.seconds / len(chunk), 6), "stats": {}})[1:-1]
    return [
        f'{{"kind": {kind}, "name": {encode(item.name)}, {middle}, {rest}}}\n'
        if isinstance(item, Unread) and (rest := next(rests))
        else None
        for item in chunk
    ], read


def _together(request: Request, chunk: list[Item], has_begun: bool = False) -> list[Answer | None]:
    """None stands for an item that must go alone."""
    assert request.bulk
    puzzles = [item for item in chunk if not isinstance(item, Unreadable)]
    if len(puzzles) < 2 - has_begun:  # One alone is quicker without the bulk solver's start-up.
        return [None] * len(chunk)
    solve_all, run = loaded(request.bulk.solve), Run(request.time_limit)
    outcomes = iter(solve_all(puzzles, run))
    share = run.seconds / len(chunk)
    return [
        None
        if isinstance(item, Unreadable) or (outcome := next(outcomes)) is None
        else Result.of(request.kind, item, request.label, outcome, share, {})
        for item in chunk
    ]


def _on_threads(
    work: Callable[[list[T]], U], items: Iterable[T], request: Request
) -> Iterator[tuple[list[T], U]]:
    threads = request.threads or os.cpu_count() or 1
    with ThreadPoolExecutor(threads) as pool:
        for chunk, future in mapped(pool, work, _chunks(items, request), 2 * threads):
            yield chunk, future.result()


def _chunks(items: Iterable[T], request: Request) -> Iterator[list[T]]:
    chunk: list[T] = []
    weight = 0
    for item in items:
        chunk.append(item)
        if isinstance(item, Unread):
            weight += len(item.line)
        else:
            weight += _READ_SIZE + (0 if isinstance(item, Unreadable) else request.kind.size(item))
        if weight >= _CHUNK_SIZE:
            yield chunk
            chunk, weight = [], 0
    if chunk:
        yield chunk
