"""The little that the shared code needs of any puzzle, and what more a puzzle may tell it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple, Protocol, TypeGuard, TypeVar, cast, runtime_checkable


class AnyPuzzle(Protocol):
    @property
    def kind(self) -> str:
        """The name under which its `Kind` is registered."""

    @property
    def name(self) -> str: ...


#: A kind's puzzle, and its solution.
P = TypeVar("P", bound=AnyPuzzle)
S = TypeVar("S")
T = TypeVar("T")

_follows: dict[tuple[type, object], bool] = {}


class Rival(NamedTuple):
    """Another known way to read a puzzle's text, which is tried before "unsolvable" is said."""

    #: Finishes the sentence "It has a solution if".
    condition: str
    puzzle: Any


@runtime_checkable
class Ambiguous(Protocol):
    @property
    def rivals(self) -> Sequence[Rival]: ...


@runtime_checkable
class Noted(Protocol):
    """A puzzle or a solution, with what a user should be told of how it was read."""

    @property
    def notes(self) -> Sequence[str]: ...


@runtime_checkable
class TakesRemarks(Protocol):
    """A dataclass, to whose notes the reading of its file can add through this field."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def remarks(self) -> tuple[str, ...]: ...


@runtime_checkable
class Measured(Protocol):
    @property
    def dimensions(self) -> str:
        """Its size as people say it, such as 8×8."""


@runtime_checkable
class InProgress(Protocol):
    @property
    def progress(self) -> Mapping[tuple[int, int], str]:
        """A player's marks that came with it."""


def follows(subject: object, protocol: Callable[..., T]) -> TypeGuard[T]:
    """`isinstance`, asked once a class: with a protocol it takes longer than scoring a board."""
    if (key := (type(subject), protocol)) not in _follows:
        _follows[key] = isinstance(subject, cast(type, protocol))
    return _follows[key]


def rivals_of(puzzle: object) -> Sequence[Rival]:
    return puzzle.rivals if follows(puzzle, Ambiguous) else ()


def notes_of(subject: object) -> list[str]:
    return list(subject.notes) if follows(subject, Noted) else []


def marks_of(puzzle: object) -> list[list[Any]]:
    return as_entries(puzzle.progress) if follows(puzzle, InProgress) else []


def as_entries(marks: Mapping[tuple[int, int], str]) -> list[list[Any]]:
    """`[row, column, mark]` for each, in reading order."""
    return [[*cell, mark] for cell, mark in sorted(marks.items())]
