"""Hints, explanations of "unsolvable", and grades."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from unpuzzle.api.solving import check_time_limit, kind_of, rival_remark
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import GaveUp, UsageError
from unpuzzle.core.advice import Advice
from unpuzzle.core.lazy import F, loaded
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import AnyPuzzle, notes_of
from unpuzzle.core.run import Run

EXPLAIN_SECONDS = 5.0


@typed
def walkthrough(
    puzzle: AnyPuzzle, time_limit: float | None = None, **options: Any
) -> Iterator[Advice]:
    """Hint after hint, each taking the earlier ones as followed."""
    kind = kind_of(puzzle)
    kind.check_options("hint", options)
    hints = _offered(kind.advisor.hints, f"{kind.name} has no hints", time_limit)
    try:
        for advice in hints(puzzle, Run(time_limit), **options):
            yield _noted(advice, puzzle)
    except GaveUp as error:
        yield _noted(_undecided(error), puzzle)


@typed
def hint(puzzle: AnyPuzzle, time_limit: float | None = None, **options: Any) -> Advice:
    return next(walkthrough(puzzle, time_limit, **options))


@typed
def explain(puzzle: AnyPuzzle, time_limit: float | None = EXPLAIN_SECONDS) -> Advice:
    """Why an unsolvable puzzle is so, and what would mend it."""
    kind = kind_of(puzzle)
    return _ask(
        kind.advisor.explain,
        f"{kind.name} has no explanation beyond a result's reason",
        puzzle,
        time_limit,
    )


@typed
def grade(puzzle: AnyPuzzle, time_limit: float | None = None) -> Advice:
    kind = kind_of(puzzle)
    return _ask(kind.advisor.grade, f"{kind.name} has no grades", puzzle, time_limit)


def _offered(function: F | None, refusal: str, time_limit: float | None) -> F:
    check_time_limit(time_limit)
    if function is None:
        raise UsageError(refusal)
    return loaded(function)


def _ask(
    function: Callable[[Any, Run], Advice] | None,
    refusal: str,
    puzzle: AnyPuzzle,
    time_limit: float | None,
) -> Advice:
    try:
        advice = _offered(function, refusal, time_limit)(puzzle, Run(time_limit))
    except GaveUp as error:
        advice = _undecided(error)
    return _noted(advice, puzzle)


def _noted(advice: Advice, puzzle: AnyPuzzle) -> Advice:
    reason = advice.reason
    if advice.status is Status.UNSOLVABLE and (remark := rival_remark(puzzle)):
        reason = f"{reason.removesuffix('.')}; {remark}."
    return replace(advice, reason=reason, notes=[*notes_of(puzzle), *advice.notes])


def _undecided(error: GaveUp) -> Advice:
    return Advice(f"There is no more to say: {error}.", status=Status.UNKNOWN)
