"""What a kind's page in the web app needs."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, NamedTuple

from unpuzzle.core.puzzle import P


class Page(NamedTuple, Generic[P]):
    #: The puzzle with which it opens, if not the kind's example.
    opening: str = ""
    #: What it needs besides the puzzle's JSON to offer the legal moves.
    layout: Callable[[P], dict[str, Any]] | None = None
    #: The libraries that it fetches ahead on the static site, so that it has them offline.
    libraries: Sequence[str] = ()
