"""The little that the shared code needs to know of any puzzle."""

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


def marks_of(puzzle: object) -> list[list[Any]]:
    """A player's marks that came with a puzzle, as `[row, column, mark]`."""
    return [[*cell, mark] for cell, mark in sorted(getattr(puzzle, "progress", {}).items())]
