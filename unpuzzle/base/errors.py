"""The errors that library code raises. Each message is fit to show to a user as it is."""

from collections.abc import Iterable, Mapping
from typing import Any


class Advised(str):
    """An error's or a note's message that ends in advice for the command line, such as a flag."""

    advice: str

    def __new__(cls, cause: str, advice: str = "") -> "Advised":
        message = super().__new__(cls, cause + advice)
        message.advice = advice
        return message


def without_advice(message: str | BaseException) -> str:
    """For a page, where there are no flags to give."""
    told = message if isinstance(message, str) else next(iter(message.args), "")
    return str(message).removesuffix(told.advice if isinstance(told, Advised) else "")


class UnpuzzleError(Exception):
    """The base of every error that Unpuzzle raises on purpose."""


class InputError(UnpuzzleError):
    """A file or text cannot be used. `source` and `line` say where, when that is known."""

    def __init__(
        self,
        cause: str,
        line: int | None = None,
        source: str | None = None,
        repair: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.source = source
        #: For an editor, as JSON: the `draft` as far as it was read, `doubts` and `corrections`.
        self.repair = repair or {}

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.source, f"line {self.line}" if self.line else ""]))
        return f"{place}: {self.cause}" if place else self.cause

    def within(self, source: str | None, line: int | None = None) -> "InputError":
        """The same error, with whatever it lacked of its place filled in."""
        if self.source:
            return self
        return InputError(self.cause, self.line or line, source, self.repair)


class UsageError(UnpuzzleError):
    """The request itself is wrong: an unknown engine, or options that do not go together."""


class NotFound(UsageError):
    """What was asked for by name or number is not there."""


class OutputError(UnpuzzleError):
    """A file cannot be written."""


class BuildError(UnpuzzleError):
    """A site cannot be built. Any earlier one has been left as it was."""


class SolverError(UnpuzzleError):
    """A solver failed, or gave an answer that the checker rejects."""


class WrongAnswer(SolverError):
    """The checker rejects an engine's answer."""


class StoreError(UnpuzzleError):
    """The database cannot be used. It has been left as it was."""


class Impossible(UnpuzzleError):
    """It is proved that no such puzzle can be made."""


class GaveUp(UnpuzzleError):
    """An engine stopped without an answer. The message says why."""


class OutOfTime(GaveUp):
    """It stopped because of the time limit."""


class ClusterLost(GaveUp):
    """A cluster can do no more work."""


def unknown_choice(what: str, given: str, choices: Iterable[str]) -> UsageError:
    """The error for a name that is not one of `choices`, with the nearest one suggested."""
    import difflib

    known = list(choices)
    close = difflib.get_close_matches(given, known, n=1)
    suggestion = f" Did you mean {close[0]}?" if close else ""
    return UsageError(f"unknown {what} {given!r}.{suggestion} Choose from: {', '.join(known)}")
