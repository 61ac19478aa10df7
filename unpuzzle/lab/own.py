"""A user's function as an engine. It takes a puzzle, and gives a solution or None."""

import json
import pickle
from collections.abc import Callable, Set
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any

from unpuzzle.api.solving import Request, check, check_time_limit, read_solution
from unpuzzle.base.errors import SolverError, UnpuzzleError, UsageError, WrongAnswer
from unpuzzle.core.engine import Engine
from unpuzzle.core.kind import Kind
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result

Function = Callable[[Any], Any]


@dataclass(frozen=True)
class OwnRequest(Request):
    #: Pickled by value, since a worker cannot import a notebook.
    function: bytes = field(default=b"", repr=False)

    @classmethod
    def calling(
        cls, function: Function, kind: Kind[Any, Any], name: str, **settings: Any
    ) -> Request:
        import cloudpickle

        try:
            return cls(kind, name, function=cloudpickle.dumps(function), **settings)
        except (pickle.PicklingError, TypeError) as error:
            raise UsageError(
                f"the engine {name} cannot be sent to a worker process: {error}"
            ) from None

    def __post_init__(self) -> None:
        check_time_limit(self.time_limit)

    @property
    def method(self) -> Engine:
        return Engine("your own function", self._loaded, language="Python", warm_up=self._loaded)

    def _loaded(self, _: object = None) -> Any:
        """Loading it imports the modules that it uses."""
        try:
            return pickle.loads(self.function)
        except Exception as error:
            raise SolverError(f"{self.engine} does not load: {error!r}") from None

    def solve(self, puzzle: AnyPuzzle, *_: Any, **__: Any) -> Result[Any, Any]:
        function, start = self._loaded(), perf_counter()
        try:
            answer = function(puzzle)
        except MemoryError:
            raise
        except Exception as error:
            raise SolverError(f"{self.engine} raised {error!r}") from None
        seconds = perf_counter() - start
        return Result.of(self.kind, puzzle, self.engine, self._outcome(puzzle, answer), seconds, {})

    def _outcome(self, puzzle: AnyPuzzle, answer: Any) -> Outcome[Any]:
        if isinstance(answer, Result) and answer.status is Status.UNKNOWN:
            return answer.outcome
        if (answer := answer.solution if isinstance(answer, Result) else answer) is None:
            return Outcome(
                Status.UNSOLVABLE, reason="the function found none; this rests on its word"
            )
        try:
            solution = self._as_a_solution(puzzle, answer)
            fault = None if (judgement := check(puzzle, solution)) else judgement.message
        except (UnpuzzleError, TypeError) as error:
            fault = str(error)
        if fault:
            raise WrongAnswer(f"the checker rejects what {self.engine} gave: {fault}")
        return Outcome(Status.SOLVED, (solution,))

    def _as_a_solution(self, puzzle: AnyPuzzle, answer: Any) -> Any:
        if not self.kind.read_solution:
            return frozenset(answer) if isinstance(answer, Set | list) else answer
        if isinstance(answer, Set | list | tuple | dict):
            answer = json.dumps(list(answer) if isinstance(answer, Set) else answer)
        return read_solution(puzzle, answer) if isinstance(answer, str) else answer
