"""What an engine finds, and what a checker makes of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, NamedTuple

from unpuzzle.base.errors import WrongAnswer
from unpuzzle.base.phrases import shortened
from unpuzzle.core.puzzle import P, S


class Status(StrEnum):
    SOLVED = "solved"
    UNSOLVABLE = "unsolvable"
    UNKNOWN = "unknown"
    INVALID = "invalid"


class Outcome(NamedTuple, Generic[S]):
    """What a kind's `solve` found, before it is checked."""

    status: Status
    solutions: tuple[S, ...] = ()
    reason: str = ""
    #: Further findings, as they appear in JSON.
    facts: Mapping[str, Any] = {}
    #: Set when the question went beyond "solve it", and the answer to it was not yes.
    verdict: Status | None = None
    timed_out: bool = False


@dataclass(frozen=True, repr=False)
class Judgement:
    """What the checker makes of a person's solution. It is true when the solution is right."""

    correct: bool
    message: str
    facts: Mapping[str, Any] = field(default_factory=dict)
    #: How the puzzle and the solution were read, where that was not plain.
    notes: Sequence[str] = ()

    def to_json(self) -> dict[str, Any]:
        data = {"correct": self.correct, "message": self.message, **self.facts}
        return data | ({"notes": list(self.notes)} if self.notes else {})

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Judgement: {shortened(self.message, 100)}>"

    @classmethod
    def of(cls, broken_rule: str | None) -> "Judgement":
        """The judgement that follows from what a kind's `check` returned."""
        if broken_rule:
            return cls(False, f"Not a solution: {broken_rule}.")
        return cls(True, "Correct: it keeps every rule.")


def checked(check: Callable[[P, S], str | None], puzzle: P, solution: S, origin: str) -> S:
    """The solution, once a kind's checker has accepted it."""
    if broken := check(puzzle, solution):
        raise WrongAnswer(f"the checker rejects what {origin} found: {broken}")
    return solution
