"""What a file says of a result beyond its solutions, such as "unsolvable", is proved again."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from unpuzzle.api.solving import solve
from unpuzzle.base.errors import InputError, UnpuzzleError
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.result import Result
from unpuzzle.store.exported import CLAIMED, dumps_of

AnyResult = Result[Any, Any]

#: For a fact, the solve options that give it, in a kind that has them.
_QUESTIONS = {
    "unique": "unique",
    "complete": "all",
    "solutions": "count_solutions",
    "minimal": "fewest_moves",
    "table": "table",
    "table_moves": "fewest_moves",
}


def vetted(told: AnyResult, seconds: float) -> AnyResult:
    """The result with the findings of a new run, or failing that with its own set apart."""
    if _is_shown(told) and not told.facts and not told.reason:
        return told
    again = _solved_again(told, seconds)
    if again is None or Status.UNKNOWN in (again.status, again.outcome.verdict):
        return _set_apart(told)
    if told.status is Status.UNSOLVABLE and again.solutions:
        # A word list, say, is not saved, and the answer may have been right for another.
        if any(option.reads_file for option in told.kind.options_for("read")):
            return _set_apart(told)
        raise InputError(f"it says that {told.name} is unsolvable, but there is a solution")
    if told.solutions and (not _is_shown(told) or "minimal" in again.facts):
        return _with_findings(told, again) if _is_as_good(told, again) else _set_apart(told)
    return _with_findings(told, again)


def _is_shown(result: AnyResult) -> bool:
    """Whether it has solutions with steps for the checker to follow, as a bare score has not."""
    return bool(result.solutions) and all(dump["steps"] for dump in dumps_of(result))


def _solved_again(told: AnyResult, seconds: float) -> AnyResult | None:
    asked = {option: True for fact, option in _QUESTIONS.items() if fact in told.facts}
    with suppress(UnpuzzleError):  # No time is left, or the questions do not go together.
        return solve(told.puzzle, time_limit=seconds, **told.kind.chosen("solve", asked))
    return None


def _is_as_good(told: AnyResult, again: AnyResult) -> bool:
    """Whether their solutions are the same, or have the same figures, such as moves or score."""

    def figures(result: AnyResult) -> dict[str, int]:
        bare = replace(result, outcome=Outcome(result.status, result.solutions))
        return {k: v for k, v in bare.to_json().items() if isinstance(v, int) and k != "seconds"}

    return told.solution == again.solution or figures(told) == figures(again) != {}


def _with_findings(told: AnyResult, again: AnyResult) -> AnyResult:
    solutions = told.solutions or again.solutions
    if len(again.solutions) > len(solutions):
        solutions += tuple(each for each in again.solutions if each not in told.solutions)
    return replace(told, outcome=Outcome(again.status, solutions, again.reason, again.facts))


def _set_apart(told: AnyResult) -> AnyResult:
    """Nothing is lost: an export has the claims, and its import tries them again."""
    claimed = {"status": told.status.value, "reason": told.reason, **told.facts}
    said = told.reason or told.status.value
    reason = f"the imported file says, and a new run did not confirm: {said}"
    if _is_shown(told):
        outcome = Outcome(Status.SOLVED, told.solutions, reason, {CLAIMED: claimed})
    else:
        claimed["record"] = {"solutions": dumps_of(told)}
        outcome = Outcome(Status.UNKNOWN, (), reason, {CLAIMED: claimed})
    return replace(told, outcome=outcome)
