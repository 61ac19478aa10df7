"""What a worker does for the page that plays and sets any genre."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, Protocol, runtime_checkable

from unpuzzle.api import identifying, reading
from unpuzzle.base.errors import GaveUp, Impossible, UnpuzzleError
from unpuzzle.core.kind import Kind
from unpuzzle.core.parts.page import Player
from unpuzzle.core.puzzle import notes_of
from unpuzzle.core.run import Run
from unpuzzle.drawing.scene import element_of
from unpuzzle.models import registry
from unpuzzle.text.lines import decoded
from unpuzzle.web.jobs import Job, Json

_PICTURE_SECONDS = 2


@runtime_checkable
class _Striding(Protocol):
    """A player with a longer hint too. Its sheet's `stride` names the button."""

    def strides(self, puzzle: Any, marks: Mapping[str, bool], run: Run) -> Iterator[Json]:
        """As `steps`, with several folded into each."""


def has_player(kind: Kind[Any, Any]) -> bool:
    return kind.page.player is not None


@cache
def _player(kind: Kind[Any, Any]) -> Player[Any]:
    assert kind.page.player
    return kind.page.player()


def _first(kind: Kind[Any, Any]) -> Any:
    return reading.parse(kind.name, kind.page.opening or kind.example)


@cache
def gallery() -> list[Json]:
    """List the kinds, each with a small picture if it has one."""
    entries = []
    for kind in registry.working():
        entry: Json = {"name": kind.name, "title": kind.title, "summary": kind.summary}
        with suppress(UnpuzzleError):  # One broken kind should not spoil the list.
            entry["picture"] = _picture(kind)
        entries.append(entry | {"has_board": has_player(kind)})
    return entries


def _picture(kind: Kind[Any, Any]) -> Json | None:
    if has_player(kind):
        return _player(kind).picture(_first(kind), Run(_PICTURE_SECONDS))
    if not kind.pictures:
        return None
    scene = kind.pictures.scene(_first(kind), None)
    shapes = [[0, *element_of(shape)] for shape in scene.shapes]
    return {"box": [0, 0, 100 * scene.width, 100 * scene.height], "shapes": shapes}


def identify(content: bytes) -> Json:
    """List the kinds that a link or a text, which is the whole body, may be a puzzle of."""
    if named := identifying.identify(text := decoded(content)):
        return {"kinds": [named]}
    kinds = []
    for kind in registry.working():
        with suppress(UnpuzzleError):
            reading.parse(kind.name, text)
            kinds.append(kind.name)
    return {"kinds": kinds}


def opening(kind: Kind[Any, Any]) -> Json:
    """Give a first board to play, and the sizes that a new one may have."""
    sheet = _sheet(kind, _first(kind))
    return sheet | {"name": f"{kind.title} sample", "sizes": _player(kind).sizes()}


def board(job: Job) -> Json:
    """Give a puzzle's shapes, and all the moves that can be made on it."""
    return _sheet(job.kind, job.puzzle())


def _sheet(kind: Kind[Any, Any], puzzle: Any) -> Json:
    about = {"name": puzzle.name, "puzzle": kind.to_json(puzzle), "notes": notes_of(puzzle)}
    return about | _player(kind).sheet(puzzle)


def review(job: Job) -> Json:
    """Say which clues the marks finish, and whether they solve the puzzle or break a rule."""
    return _player(job.kind).review(job.puzzle(), job.body.get("marks", {}))


def steps(job: Job) -> Json:
    """Give up to `count` hints that follow from the marks, or else the marks that are wrong."""
    found: list[Json] = []
    player, is_stride = _player(job.kind), job.body.get("is_stride")
    advise = player.strides if is_stride and isinstance(player, _Striding) else player.steps
    hints = advise(job.puzzle(), job.body.get("marks", {}), Run(job.time_limit))
    try:
        for hint in islice(hints, job.body.get("count", 1)):
            found.append(hint)
    except GaveUp:  # Those that came in time are kept.
        if not found:
            raise
    return {"steps": found}


def reveal(job: Job) -> Json:
    """Give a solution as marks."""
    if (marks := _player(job.kind).reveal(job.puzzle(), Run(job.time_limit))) is None:
        raise Impossible("it has no solution")
    return {"marks": marks}


def unpack(job: Job) -> Json:
    """Give a puzzle as a draft, which has a token for each clue."""
    return _player(job.kind).draft_of(job.puzzle())


def draft(job: Job) -> Json:
    """Draw a draft, say how to edit it, and give its `puzzle` unless it has a `fault`."""
    shown, puzzle = _player(job.kind).drawn(job.body["draft"])
    return shown | {"puzzle": puzzle and job.kind.to_json(puzzle)}


def verdict(job: Job) -> Json:
    """Say whether a puzzle has 0, 1 or 2 and more `solutions`, and what is forced or conflicts."""
    return _player(job.kind).verdict(job.puzzle(), Run(job.time_limit))
