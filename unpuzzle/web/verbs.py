"""What can be asked of a kind over the web, and the reading of such a request."""

import json
import pickle
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, Field, ValidationError

from unpuzzle.api.exchange import formats_of
from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import shortened
from unpuzzle.core.kind import Kind
from unpuzzle.core.options import Stage
from unpuzzle.store.history import History
from unpuzzle.text.values import whole_number
from unpuzzle.web import jobs, schemas
from unpuzzle.web.jobs import PICTURES
from unpuzzle.web.schemas import Member, Written, one_of

JSON, TEXT = "application/json", "text/plain"
NOT_AN_OBJECT = "the request must be a JSON object, sent as application/json"

#: A job stops itself at its time limit. This is for reading, checking and writing.
_MARGIN_SECONDS = 10


class Verb(NamedTuple):
    job: Callable[[jobs.Job], Any]
    stages: tuple[Stage, ...]
    members: dict[str, Member]
    #: The shape of a JSON answer, or the media types of another.
    answer: type[BaseModel] | tuple[str, ...]

    @property
    def name(self) -> str:
        return self.job.__name__


def verbs_of(kind: Kind[Any, Any]) -> Iterator[Verb]:
    def choice(names: list[str]) -> Member:
        return one_of(*names), names[0]

    puzzle = {"puzzle": schemas.puzzle_of(kind)}
    solving = puzzle | {"engine": (one_of(*kind.engines) | None, None)}
    yield Verb(jobs.inspect, ("read",), puzzle, schemas.Inspection)
    yield Verb(jobs.solve, ("read", "solve", "show"), solving, schemas.Result)
    engines = list[one_of(*kind.engines)]  # type: ignore[misc,valid-type]
    listed = engines, Field(kind.compared_engines, min_length=1, max_length=len(kind.engines))
    yield Verb(jobs.compare, ("read",), puzzle | {"engines": listed}, schemas.Comparison)
    if kind.archive and (watchable := [name for name, e in kind.engines.items() if e.watchable]):
        yield Verb(jobs.watch, ("read",), puzzle | {"engine": choice(watchable)}, schemas.Result)
    if kind.marking or kind.read_solution:
        yield Verb(jobs.check, ("read",), puzzle | {"solution": (Written, ...)}, schemas.Judgement)
    if kind.advisor.hints:
        yield Verb(jobs.hint, ("read", "hint"), puzzle, schemas.Advice)
    if kind.advisor.explain:
        yield Verb(jobs.explain, ("read",), puzzle, schemas.Advice)
    if kind.advisor.grade:
        yield Verb(jobs.grade, ("read",), puzzle, schemas.Advice)
    if kind.setter:
        yield Verb(jobs.generate, ("generate",), schemas.order_for(kind), schemas.Puzzle)
    if formats := formats_of(kind):
        yield Verb(jobs.export, ("read", "export"), puzzle | {"format": choice(formats)}, (TEXT,))
    if kind.pictures:
        members = puzzle | {"format": choice([*PICTURES]), "solved": (bool, False)}
        yield Verb(jobs.picture, ("read", "show"), members, tuple(PICTURES.values()))
    if kind.archive:
        by = choice(["player", "player and solver", "solver"])
        members = solving | {"solution": (Written | None, None), "by": by}
        yield Verb(jobs.save, ("read", "solve"), members, schemas.Receipt)


@cache
def shape_of(kind: Kind[Any, Any], name: str) -> tuple[Verb, type[BaseModel]]:
    verb = next(verb for verb in verbs_of(kind) if verb.name == name)
    return verb, schemas.request(kind, name, verb.stages, verb.members)


class Ticket(NamedTuple):
    """A valid request. Its job stays pickled, so that the server need not hold all its parts."""

    work: bytes
    seconds: float
    media_type: str


def admit(kind: Kind[Any, Any], name: str, content: bytes, history: History) -> Ticket:
    verb, shape = shape_of(kind, name)
    job = jobs.Job(kind, _validated(content, shape), history)
    seconds = (job.time_limit + _MARGIN_SECONDS) * len(job.body.get("engines", "1"))
    media = verb.answer[0] if isinstance(verb.answer, tuple) else JSON
    return Ticket(
        pickle.dumps((verb.job, job)), seconds, PICTURES.get(job.body.get("format", ""), media)
    )


def _validated(content: bytes, shape: type[BaseModel]) -> jobs.Json:
    try:
        return shape.model_validate(json.loads(content, parse_int=whole_number)).model_dump()
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = shortened(".".join(map(str, fault["loc"])))
        raise InputError(f"{place}: {fault['msg']}" if place else NOT_AN_OBJECT) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not valid JSON: {error}") from None
