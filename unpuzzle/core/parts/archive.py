"""A solution as steps, to keep and to play back."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, Generic, NamedTuple

from unpuzzle.core.puzzle import P, S


class Archive(NamedTuple, Generic[P, S]):
    """A solution as the database keeps it. What has been written must always read back."""

    #: A JSON object whose "steps" are the solution's moves, in order.
    dump: Callable[[P, S], dict[str, Any]]
    #: The puzzle, with whatever its JSON form left out, and the solution.
    restore: Callable[[P, Mapping[str, Any]], tuple[P, S]]
    #: The partial solutions that lead to a solution.
    steps: Callable[[P, S], Iterator[S]]
