"""The JSON API. A kind gets a route for each thing that its record says it can do."""

import asyncio
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from fastapi import APIRouter, HTTPException, Request, Response
from pydantic import BaseModel, Field
from starlette.requests import ClientDisconnect

from unpuzzle import vision
from unpuzzle.api.exchange import formats_of
from unpuzzle.core.errors import UsageError
from unpuzzle.core.kind import Kind, Stage
from unpuzzle.models import registry
from unpuzzle.store.history import History
from unpuzzle.web import jobs, photos, schemas
from unpuzzle.web.schemas import Member, Written, one_of

_JSON, _TEXT = "application/json", "text/plain"
_PICTURES = {"svg": "image/svg+xml", "png": "image/png"}
#: A job stops itself at its time limit. This is for reading, checking and writing.
_MARGIN_SECONDS = 10
_POLL_SECONDS = 0.1


class _Verb(NamedTuple):
    job: Callable[[jobs.Job], Any]
    stages: tuple[Stage, ...]
    members: dict[str, Member]
    #: The shape of a JSON answer, or the media types of another.
    answer: type[BaseModel] | tuple[str, ...]


def _verbs(kind: Kind[Any, Any]) -> Iterator[_Verb]:
    def choice(names: list[str]) -> Member:
        return one_of(*names), names[0]

    puzzle = {"puzzle": schemas.puzzle_of(kind)}
    solving = puzzle | {"engine": choice([*kind.engines])}
    yield _Verb(jobs.inspect, ("read",), puzzle, schemas.Inspection)
    yield _Verb(jobs.solve, ("read", "solve", "show"), solving, schemas.Result)
    engines = list[one_of(*kind.engines)]  # type: ignore[misc,valid-type]
    listed = engines, Field([*kind.engines], min_length=1, max_length=len(kind.engines))
    yield _Verb(jobs.compare, ("read",), puzzle | {"engines": listed}, schemas.Comparison)
    if kind.archive and (watchable := [name for name, e in kind.engines.items() if e.watchable]):
        yield _Verb(jobs.watch, ("read",), puzzle | {"engine": choice(watchable)}, schemas.Result)
    if kind.judge or kind.read_solution:
        yield _Verb(jobs.check, ("read",), puzzle | {"solution": (Written, ...)}, schemas.Judgement)
    if kind.hints:
        yield _Verb(jobs.hint, ("read", "hint"), puzzle, schemas.Advice)
    if kind.explain:
        yield _Verb(jobs.explain, ("read",), puzzle, schemas.Advice)
    if kind.grade:
        yield _Verb(jobs.grade, ("read",), puzzle, schemas.Advice)
    if kind.generate:
        yield _Verb(jobs.generate, ("generate",), schemas.ORDER, schemas.Puzzle)
    if formats := formats_of(kind):
        yield _Verb(jobs.export, ("read", "export"), puzzle | {"format": choice(formats)}, (_TEXT,))
    if kind.picture:
        members = puzzle | {"format": choice([*_PICTURES]), "solved": (bool, False)}
        yield _Verb(jobs.picture, ("read",), members, tuple(_PICTURES.values()))
    if kind.archive:
        members = solving | {"solution": (Written | None, None)}
        yield _Verb(jobs.save, ("read", "solve"), members, schemas.Receipt)


def router(history: History) -> APIRouter:
    api = APIRouter(prefix="/api/v1", responses={"4XX": {"model": schemas.Refusal}})
    kinds = [registry.find(name) for name in registry.names()]

    @api.get("/kinds")
    async def list_kinds() -> list[schemas.KindSummary]:
        """List the kinds of puzzle."""
        return [
            schemas.KindSummary(
                name=kind.name,
                summary=kind.summary,
                example=kind.example,
                engines=[*kind.engines],
                choices={
                    option.name: [*option.choices] for option in kind.options if option.choices
                },
            )
            for kind in kinds
        ]

    for kind in kinds:
        for verb in _verbs(kind):
            _add(api, kind, verb, history)
    _add_photos(api)
    _add_history(api, history)
    return api


def _add(api: APIRouter, kind: Kind[Any, Any], verb: _Verb, history: History) -> None:
    name = verb.job.__name__

    async def endpoint(body: BaseModel, request: Request) -> Response:
        job = jobs.Job(kind, body.model_dump(), history)
        seconds = (job.time_limit + _MARGIN_SECONDS) * len(job.body.get("engines", "1"))
        content = await in_a_worker(request, partial(jobs.encoded, verb.job, job), seconds)
        media = verb.answer[0] if isinstance(verb.answer, tuple) else _JSON
        return Response(content, media_type=_PICTURES.get(job.body.get("format", ""), media))

    endpoint.__annotations__["body"] = schemas.request(kind, name, verb.stages, verb.members)
    answer: dict[str, Any] = (
        {"responses": {200: {"content": {m: {} for m in verb.answer}}}, "response_class": Response}
        if isinstance(verb.answer, tuple)
        else {"response_model": verb.answer}
    )
    api.post(
        f"/{kind.name}/{name}",
        name=f"{name}_{kind.name}",
        description=verb.job.__doc__,
        tags=[kind.name],
        **answer,
    )(endpoint)


def _add_photos(api: APIRouter) -> None:
    binary = {"schema": {"type": "string", "format": "binary"}}
    upload = partial(
        api.post,
        tags=[vision.KIND],
        openapi_extra={"requestBody": {"content": {"application/octet-stream": binary}}},
    )

    async def answer(job: Callable[[bytes], jobs.Json], request: Request) -> Response:
        try:
            work = partial(jobs.encoded, job, await request.body())
        except ClientDisconnect:
            raise HTTPException(400, "the picture broke off") from None
        return Response(await in_a_worker(request, work, schemas.MAX_SECONDS), media_type=_JSON)

    @upload(f"/{vision.KIND}/read", response_model=schemas.Reading)
    async def read_picture(request: Request) -> Response:
        """Read the puzzle in a picture, which is the whole body."""
        return await answer(photos.read, request)

    @upload(f"/{vision.KIND}/locate", response_model=schemas.Grids)
    async def locate_grids(request: Request) -> Response:
        """Find the grids in a picture quickly, without reading them."""
        return await answer(photos.locate, request)


def _add_history(api: APIRouter, history: History) -> None:
    @api.get("/history", tags=["history"])
    def list_saved() -> list[schemas.Entry]:
        """List the saved results, oldest first."""
        return [schemas.Entry(**entry) for entry in history.entries()]

    @api.get("/history/{id}", response_model=schemas.Saved, tags=["history"])
    async def get_saved(id: int, request: Request) -> Response:
        """Give a saved result, checked again."""
        job = partial(jobs.encoded, jobs.saved, history, id)
        try:
            return Response(await in_a_worker(request, job, schemas.MAX_SECONDS), media_type=_JSON)
        except UsageError as error:
            raise HTTPException(404, str(error)) from None

    @api.delete("/history/{id}", status_code=204, tags=["history"])
    def delete_saved(id: int) -> None:
        """Delete a saved result."""
        try:
            history.delete(id)
        except UsageError as error:
            raise HTTPException(404, str(error)) from None


async def in_a_worker(request: Request, job: Callable[[], bytes], seconds: float) -> bytes:
    """The work is called off when its client leaves, or the server is asked to stop."""
    state = request.app.state
    work: asyncio.Task[bytes] = asyncio.create_task(state.pool.run(job, seconds))
    try:
        while not (await asyncio.wait([work], timeout=_POLL_SECONDS))[0]:
            if state.is_stopping() or await request.is_disconnected():
                raise HTTPException(503, "the work was called off")
        return work.result()
    finally:
        work.cancel()
