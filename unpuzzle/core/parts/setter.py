"""Making new puzzles."""

from collections.abc import Callable, Hashable
from typing import Concatenate, Generic, NamedTuple

from unpuzzle.core.order import Order
from unpuzzle.core.puzzle import P
from unpuzzle.core.run import Run


class Setter(NamedTuple, Generic[P]):
    generate: Callable[Concatenate[Order, Run, ...], P]
    #: What no two new puzzles of a run may share, if anything.
    signature: Callable[Concatenate[P, ...], Hashable | None] | None = None
