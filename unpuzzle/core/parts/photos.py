"""Reading puzzles from photos and screenshots."""

from collections.abc import Callable
from typing import Any, Concatenate, Generic, NamedTuple

from unpuzzle.core.photo import Photo
from unpuzzle.core.puzzle import P, S


class PhotoReader(NamedTuple, Generic[P, S]):
    #: From a picture's file and a name: the puzzle, which is `Photographed`.
    read: Callable[Concatenate[bytes, str, ...], P]
    #: A PNG of the photo with the solution drawn onto it.
    overlay: Callable[[Photo, P, S | None], bytes]
    #: What a page shows of the reading of a picture's file, as JSON, even if it is no puzzle yet.
    preview: Callable[[bytes], dict[str, Any]]
    #: Whether its page follows a grid through the camera's view.
    is_live: bool = False
