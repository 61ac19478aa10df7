"""Every route of the JSON API, for the server and the site alike. One route serves all kinds.

A job's parameters say what it is given: `kind` and `id` from the path, the body as it came as
`content` or with its kind as `job`, and the `history`. A browser has no pydantic, so the shapes in
`schemas` are only named here.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import signature
from typing import Any

from unpuzzle.api.exchange import formats_of
from unpuzzle.base.errors import NotFound, UsageError, unknown_choice
from unpuzzle.core.kind import Kind
from unpuzzle.models import registry
from unpuzzle.web import jobs, playing, records
from unpuzzle.web.jobs import PICTURES, Json

JSON, TEXT = "application/json", "text/plain"


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    job: Callable[..., Any]
    #: The shape of a JSON answer, or the media types of another.
    gives: str | tuple[str, ...]
    #: The shape of a JSON body.
    takes: str = ""
    #: Whether a kind has this route.
    suits: Callable[[Kind[Any, Any]], object] = bool
    #: It reads nothing that a user wrote and solves nothing, so it need not wait for a worker.
    is_light: bool = False

    @property
    def name(self) -> str:
        return self.job.__name__

    @property
    def pattern(self) -> str:
        return re.sub(r"{\w+}", "([^/]+)", self.path)

    @property
    def blanks(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def needs(self) -> list[str]:
        return list(signature(self.job).parameters)

    def named_by(self, texts: dict[str, str]) -> Json:
        """What the path's blanks stand for. Only now is a kind loaded."""
        readers = {"kind": self._kind, "id": _id}
        return {blank: readers.get(blank, str)(text) for blank, text in texts.items()}

    def _kind(self, name: str) -> Kind[Any, Any]:
        try:
            if name not in registry.names():
                raise unknown_choice("kind of puzzle", name, registry.names())
            kind = registry.find(name)
        except UsageError as error:
            raise NotFound(str(error)) from None
        if not self.suits(kind):
            raise NotFound(f"{name} does not offer {self.path.rpartition('/')[2]}")
        return kind

    def work(self, given: Json, body: Json) -> Callable[[], bytes]:
        if self.takes:
            given = given | {"job": jobs.Job(given["kind"], body)}
        return partial(jobs.encoded, self.job, *(given[name] for name in self.needs))

    def media_type(self, body: Json) -> str:
        if isinstance(self.gives, str):
            return JSON
        return PICTURES.get(body.get("format", ""), (*self.gives, "")[0])


def _id(text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise NotFound("a saved result is named by its number")
    return int(text)


def _verb(
    job: Callable[..., Any],
    takes: str,
    gives: str | tuple[str, ...],
    suits: Callable[[Kind[Any, Any]], object] = bool,
) -> Route:
    return Route("POST", f"{{kind}}/{job.__name__}", job, gives, takes, suits)


_TABLE = (
    Route("GET", "kinds", jobs.kinds, "KindSummaries", is_light=True),
    Route("GET", "kinds/{kind}", jobs.about, "KindSummary", is_light=True),
    Route("GET", "gallery", playing.gallery, "Gallery"),
    Route("POST", "identify", playing.identify, "Candidates"),
    Route("POST", "lines", jobs.lines, "Lines"),
    Route("GET", "history", records.entries, "Entries", is_light=True),
    Route("GET", "history/export", records.export_all, (TEXT,)),
    Route("POST", "history/import", records.import_all, "Imported"),
    Route("GET", "history/{id}", records.saved, "Saved"),
    Route("DELETE", "history/{id}", records.delete, (), is_light=True),
    _verb(jobs.inspect, "Question", "Inspection"),
    _verb(jobs.solve, "ToSolve", "Result"),
    _verb(jobs.compare, "ToCompare", "Comparison"),
    _verb(jobs.watch, "ToWatch", "Result", lambda kind: kind.archive and jobs.watchable(kind)),
    _verb(jobs.check, "ToCheck", "Judgement", lambda kind: kind.marking or kind.read_solution),
    _verb(jobs.hint, "ToHint", "Advice", lambda kind: kind.advisor.hints),
    _verb(jobs.explain, "Question", "Advice", lambda kind: kind.advisor.explain),
    _verb(jobs.grade, "Question", "Advice", lambda kind: kind.advisor.grade),
    _verb(jobs.generate, "ToGenerate", "Puzzle", lambda kind: kind.setter),
    _verb(jobs.export, "ToExport", (TEXT,), formats_of),
    _verb(jobs.picture, "ToDraw", tuple(PICTURES.values()), lambda kind: kind.pictures),
    _verb(records.save, "ToSave", "Receipt", lambda kind: kind.archive),
    Route("GET", "{kind}/opening", playing.opening, "ForThePage", suits=playing.has_player),
    _verb(playing.board, "Question", "ForThePage", playing.has_player),
    _verb(playing.review, "Marked", "ForThePage", playing.has_player),
    _verb(playing.steps, "ToFollow", "ForThePage", playing.has_player),
    _verb(playing.reveal, "Question", "ForThePage", playing.has_player),
    _verb(playing.unpack, "Question", "ForThePage", playing.has_player),
    _verb(playing.draft, "ToDraft", "ForThePage", playing.has_player),
    _verb(playing.verdict, "Question", "ForThePage", playing.has_player),
    Route("POST", "{kind}/read", jobs.preview, "Reading", suits=lambda kind: kind.photos),
    Route("POST", "{kind}/locate", jobs.locate, "Grids", suits=jobs.reads_live),
)
ROUTES = {route.name: route for route in _TABLE}
#: How the paths that reach the database begin, for Python or JavaScript.
ON_HISTORY = "|".join(route.pattern for route in _TABLE if "history" in route.needs)


def find(method: str, path: str) -> tuple[Route, Json]:
    """The first route that fits, and what its path names."""
    for route in _TABLE:
        if route.method == method and (match := re.fullmatch(route.pattern, path)):
            return route, route.named_by(dict(zip(route.blanks, match.groups(), strict=True)))
    raise NotFound("there is no such route")
