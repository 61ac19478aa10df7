"""The little that the shared code needs to know of any puzzle."""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol, TypeVar


class AnyPuzzle(Protocol):
    @property
    def kind(self) -> str:
        """The name under which its `Kind` is registered."""

    @property
    def name(self) -> str: ...


#: A kind's puzzle, and its solution.
P = TypeVar("P", bound=AnyPuzzle)
S = TypeVar("S")


class Rival(NamedTuple):
    """Another known way to read a puzzle's text, which is tried before "unsolvable" is said."""

    #: Finishes the sentence "It has a solution if".
    condition: str
    puzzle: Any


def as_entries(marks: Mapping[tuple[int, int], str]) -> list[list[Any]]:
    """`[row, column, mark]` for each, in reading order."""
    return [[*cell, mark] for cell, mark in sorted(marks.items())]


def marks_of(puzzle: object) -> list[list[Any]]:
    """A player's marks that came with a puzzle."""
    return as_entries(getattr(puzzle, "progress", {}))
