"""The little that the shared code needs to know of any puzzle."""

from typing import ClassVar, Protocol, TypeVar


class AnyPuzzle(Protocol):
    #: The name under which its `Kind` is registered.
    kind: ClassVar[str]

    @property
    def name(self) -> str: ...


#: A kind's puzzle, and its solution.
P = TypeVar("P", bound=AnyPuzzle)
S = TypeVar("S")
