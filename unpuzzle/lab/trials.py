"""Runs several engines on the same puzzles."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from unpuzzle.api.solving import Request, kind_of
from unpuzzle.core.kind import Kind
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result, Status

DEFAULT_TIME_LIMIT = 10.0


@dataclass(frozen=True)
class Comparison:
    """Each engine's result on one puzzle."""

    results: Sequence[Result[Any, Any]]

    @property
    def agree(self) -> bool:
        decided = [result for result in self.results if result.status is not Status.UNKNOWN]
        gists = {r.kind.gist(r.solution) for r in decided if r.kind.gist and r.solutions}
        return len({result.status for result in decided}) <= 1 and len(gists) <= 1


def requests_for(
    kind: Kind[Any, Any], engines: Sequence[str] | None, time_limit: float
) -> list[Request]:
    names = dict.fromkeys(engines or kind.engines)
    return [Request.of(kind, name, time_limit=time_limit, threads=1) for name in names]


def compare(
    puzzles: Iterable[AnyPuzzle],
    engines: Sequence[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Iterator[Comparison]:
    for puzzle in puzzles:
        requests = requests_for(kind_of(puzzle), engines, time_limit)
        yield Comparison([request.solve(puzzle) for request in requests])
