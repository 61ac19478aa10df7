"""What a kind's page in the web app needs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Generic, NamedTuple, Protocol

from unpuzzle.core.puzzle import P
from unpuzzle.core.run import Run

Json = dict[str, Any]


class Player(Protocol[P]):
    """What lets a kind be played and set with no page of its own. A genre's layers give it."""

    def sizes(self) -> Json:
        """The `sides` that a board may have, whether it `is_square`, and the `usual` size."""

    def sheet(self, puzzle: P) -> Json:
        """Its shapes, and each move with the shapes that it adds."""

    def picture(self, puzzle: P, run: Run) -> Json:
        """Its shapes, half solved."""

    def review(self, puzzle: P, marks: Mapping[str, bool]) -> Json:
        """The `finished` clues, and the `solution` or the `fault` that a full board is."""

    def steps(self, puzzle: P, marks: Mapping[str, bool], run: Run) -> Iterator[Json]:
        """Hints, each with the spots that it speaks of."""

    def reveal(self, puzzle: P, run: Run) -> Json | None:
        """The marks of a solution."""

    def draft_of(self, puzzle: P) -> Json:
        """Its size, and the tokens of each clue layer."""

    def drawn(self, draft: Json) -> tuple[Json, P | None]:
        """A draft's shapes and editors, and its puzzle if it is one."""

    def verdict(self, puzzle: P, run: Run) -> Json:
        """How many `solutions` it has, up to two, and what is `forced` or in conflict."""


class Page(NamedTuple, Generic[P]):
    #: The puzzle with which it opens, if not the kind's example.
    opening: str = ""
    #: What it needs besides the puzzle's JSON to offer the legal moves.
    layout: Callable[[P], dict[str, Any]] | None = None
    #: The libraries that it fetches ahead on the static site, so that it has them offline.
    libraries: Sequence[str] = ()
    player: Callable[[], Player[P]] | None = None
