"""A saved result as a line of JSON, which carries it from one database to another."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from unpuzzle.api.solving import read_solution
from unpuzzle.base.errors import InputError, UnpuzzleError, UsageError
from unpuzzle.base.phrases import printable
from unpuzzle.core.kind import Kind
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.parts.archive import Archive
from unpuzzle.core.result import Result
from unpuzzle.models import registry
from unpuzzle.text.documents import Document
from unpuzzle.text.fields import string

#: The fact that holds those keys of an imported result which could not be confirmed.
CLAIMED = "claimed"

_FOREIGN = "this is not a line of an export of saved results"


def archive_of(kind: Kind[Any, Any]) -> Archive[Any, Any]:
    if kind.archive is None:
        raise UsageError(f"results of {kind.name} cannot be saved")
    return kind.archive


def dumps_of(result: Result[Any, Any]) -> list[dict[str, Any]]:
    return [archive_of(result.kind).dump(result.puzzle, each) for each in result.solutions]


def harmless(data: Any) -> Any:
    """JSON data with nothing in its text that a terminal would act on."""
    if isinstance(data, dict):
        return {printable(key): harmless(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(harmless, data))
    return printable(data) if isinstance(data, str) else data


def write(result: Result[Any, Any], saved_at: str) -> dict[str, Any]:
    record = {"saved_at": saved_at, "solutions": dumps_of(result)}
    return result.kind.to_json(result.puzzle) | {"result": result.to_json() | {"record": record}}


def read(lines: Iterable[str]) -> Iterator[tuple[int, Result[Any, Any], str | None]]:
    """Each line's number, its result with only the solutions checked, and when it was saved."""
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield number, *_result(json.loads(line))
        except UnpuzzleError as error:
            raise InputError(printable(str(error)), number) from None
        except (
            ValueError,
            TypeError,
            LookupError,
            AttributeError,
            ArithmeticError,
            RecursionError,
        ):
            raise InputError(f"{_FOREIGN}, or it is damaged", number) from None


def _result(data: Mapping[str, Any]) -> tuple[Result[Any, Any], str | None]:
    told = dict(data["result"])
    saved_at = told.get("record", {}).get("saved_at")
    told |= told.pop(CLAIMED, {})
    record = told.pop("record", {})
    told = harmless(told)
    kind = registry.find(told["kind"])
    name, engine = (string(told[key], key) for key in ("name", "engine"))
    puzzle, status = kind.read(Document(data=dict(data)), name), Status(told["status"])
    solutions = []
    for saved in record.get("solutions", ()):
        puzzle, solution = archive_of(kind).restore(puzzle, saved)
        solutions.append(solution)
    if not record and status is Status.SOLVED:  # The first release wrote none.
        written = told, *told.get("alternatives", ())
        solutions = [read_solution(puzzle, json.dumps(each)) for each in written]
    seconds, stats = told["seconds"], told["stats"]
    is_whole = status is Status.SOLVED or (status is Status.UNSOLVABLE and not solutions)
    if not is_whole or not all(map(math.isfinite, [seconds, *stats.values()])):
        raise ValueError
    outcome = Outcome(status, tuple(solutions), string(told.get("reason", ""), "reason"))
    result = Result.of(kind, puzzle, engine, outcome, float(seconds), stats)
    derived = {*result.to_json(), "reason", "notes", CLAIMED}
    facts = {key: value for key, value in told.items() if key not in derived}
    json.dumps(facts, allow_nan=False)
    return replace(result, outcome=outcome._replace(facts=facts)), saved_at and str(saved_at)
