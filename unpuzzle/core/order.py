"""What is asked of a generator."""

from random import Random
from typing import NamedTuple

from unpuzzle.base.errors import GaveUp


class Order(NamedTuple):
    #: (width, height). None leaves this, or the difficulty, to the kind.
    size: tuple[int, int] | None
    difficulty: str | None
    #: The only source of chance, so that a seed gives the same puzzle again.
    chance: Random


def none_found(what: str, tries: int, remedy: str = "ask for another size") -> GaveUp:
    """`remedy` says which wish to loosen."""
    counted = "1 try" if tries == 1 else f"{tries:,} tries"
    return GaveUp(f"no {what} turned up in {counted}; {remedy}")
