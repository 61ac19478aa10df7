"""One puzzle of a stream, whose failure must not stop the rest."""

from collections.abc import Callable
from typing import Any

from unpuzzle.api.reading import Unreadable
from unpuzzle.api.solving import Request
from unpuzzle.base.errors import SolverError
from unpuzzle.batch.failure import Failure
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result

Item = AnyPuzzle | Unreadable
Answer = Result[Any, Any] | Failure
SolveOne = Callable[[AnyPuzzle, Request], Result[Any, Any]]


def attempt(item: Item, request: Request, solve: SolveOne | None = None) -> Answer:
    if isinstance(item, Unreadable):
        return Failure.of(item, request)
    try:
        return solve(item, request) if solve else request.solve(item)
    except SolverError as error:
        return request.given_up(item, str(error))
