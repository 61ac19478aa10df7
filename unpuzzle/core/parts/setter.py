"""Making new puzzles."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Concatenate, Generic

from unpuzzle.core.order import Order
from unpuzzle.core.puzzle import P
from unpuzzle.core.run import Run


@dataclass(frozen=True)
class Setter(Generic[P]):
    generate: Callable[Concatenate[Order, Run, ...], P]
    #: What no two new puzzles of a run may share, if anything.
    signature: Callable[Concatenate[P, ...], Hashable | None] | None = None
