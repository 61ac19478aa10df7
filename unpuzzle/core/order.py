"""What is asked of a generator."""

from random import Random
from typing import NamedTuple

from unpuzzle.base.errors import GaveUp

DIFFICULTIES = ("easy", "medium", "hard")


class Order(NamedTuple):
    #: (width, height). None leaves this, or the difficulty, to the kind.
    size: tuple[int, int] | None
    difficulty: str | None
    #: The only source of chance, so that a seed gives the same puzzle again.
    chance: Random


def none_found(what: str, tries: int) -> GaveUp:
    return GaveUp(f"no {what} turned up in {tries:,} tries; ask for another size, or for less")
