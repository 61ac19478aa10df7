"""What a puzzle keeps of the picture that it was read from."""

from collections.abc import Sequence
from typing import NamedTuple

from unpuzzle.core.scene import Point


class Photo(NamedTuple):
    #: The picture's file.
    content: bytes
    #: [row][column]: where the grid's lines cross, as shares of the picture's width and height.
    crossings: Sequence[Sequence[Point]]
    #: What the rules corrected, and what stays doubtful.
    notes: tuple[str, ...]


def photo_of(puzzle: object) -> Photo | None:
    return getattr(puzzle, "photo", None)
