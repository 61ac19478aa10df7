"""The little that the shared code needs to know of any puzzle."""

from typing import Protocol, TypeVar


class AnyPuzzle(Protocol):
    @property
    def kind(self) -> str:
        """The name under which its `Kind` is registered."""

    @property
    def name(self) -> str: ...


#: A kind's puzzle, and its solution.
P = TypeVar("P", bound=AnyPuzzle)
S = TypeVar("S")
