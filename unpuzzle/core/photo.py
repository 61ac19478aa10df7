"""How a kind reads pictures, and what a puzzle keeps of the one that it was read from."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from unpuzzle.drawing.scene import Point


class Photo(NamedTuple):
    #: The picture's file.
    content: bytes
    #: [row][column]: where the grid's lines cross, as shares of the picture's width and height.
    crossings: Sequence[Sequence[Point]]
    #: What the rules corrected, and what stays doubtful.
    notes: tuple[str, ...]


def photo_of(puzzle: object) -> Photo | None:
    return getattr(puzzle, "photo", None)


class PhotoReader(NamedTuple):
    #: (a picture's file, name, **read options): the puzzle, with its `photo`.
    read: Callable[..., Any]
    #: (photo, puzzle, solution or None): a PNG of the photo with the solution drawn onto it.
    overlay: Callable[[Photo, Any, Any], bytes]
    #: (a picture's file): what a page shows of the reading, as JSON, even if it is no puzzle yet.
    preview: Callable[[bytes], dict[str, Any]]
