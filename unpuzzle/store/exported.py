"""A saved result as a line of JSON, which carries it from one database to another."""

import json
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from unpuzzle.api.solving import read_solution
from unpuzzle.base.errors import InputError, UnpuzzleError, UsageError
from unpuzzle.base.phrases import printable
from unpuzzle.core.kind import Archive, Kind
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.result import Result
from unpuzzle.models import registry
from unpuzzle.text.documents import Document
from unpuzzle.text.fields import string

_FOREIGN = "this is not a line of an export of saved results"


def archive_of(kind: Kind[Any, Any]) -> Archive[Any, Any]:
    if kind.archive is None:
        raise UsageError(f"results of {kind.name} cannot be saved")
    return kind.archive


def write(result: Result[Any, Any], saved_at: str) -> dict[str, Any]:
    kind, puzzle = result.kind, result.puzzle
    solutions = [archive_of(kind).dump(puzzle, solution) for solution in result.solutions]
    record = {"saved_at": saved_at, "solutions": solutions}
    return kind.to_json(puzzle) | {"result": result.to_json() | {"record": record}}


def read(lines: Iterable[str]) -> Iterator[tuple[Result[Any, Any], str | None]]:
    """Each result, with its solutions checked, and when it was first saved."""
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield _result(json.loads(line))
        except UnpuzzleError as error:
            raise InputError(str(error), number) from None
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
    kind, record = registry.find(told["kind"]), told.pop("record", {})
    name, engine = (printable(string(told[key], key)) for key in ("name", "engine"))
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
    result = Result.of(kind, puzzle, engine, outcome, seconds, stats)
    derived = {*result.to_json(), "notes"}
    facts = {key: value for key, value in told.items() if key not in derived}
    saved_at = record.get("saved_at")
    return replace(result, outcome=outcome._replace(facts=facts)), saved_at and str(saved_at)
