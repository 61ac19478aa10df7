"""The JSON API. A kind gets a route for each thing that its record says it can do."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.core.kind import Kind
from unpuzzle.models import registry
from unpuzzle.store.history import History
from unpuzzle.web import jobs, records, schemas, verbs
from unpuzzle.web.verbs import JSON, Verb

T = TypeVar("T")

#: A larger body is parsed in a worker. A thread would not do, since the parser holds the GIL.
_SMALL_BYTES = 2**16
_POLL_SECONDS = 0.1


class _ReadsItsOwnBody(APIRoute):
    """The endpoint's `body` only describes the request."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        return partial(self.endpoint, None)


def router(history: History) -> APIRouter:
    api = APIRouter(prefix="/api/v1", responses={"4XX": {"model": schemas.Refusal}})
    kinds = list(registry.working())

    @api.get("/kinds")
    async def list_kinds() -> list[schemas.KindSummary]:
        """List the kinds of puzzle."""
        return [schemas.KindSummary(**kind) for kind in jobs.kinds()]

    for kind in kinds:
        for verb in verbs.verbs_of(kind):
            _add(api, kind, verb, history)
    for kind in kinds:
        if kind.photos:
            _add_photos(api, kind, kind.photos.is_live)
    _add_upload(api, "/lines", jobs.lines, schemas.Lines, name="read_lines", tags=["text"])
    _add_history(api, history)
    return api


def _add(api: APIRouter, kind: Kind[Any, Any], verb: Verb, history: History) -> None:
    async def endpoint(body: Any, request: Request) -> Response:
        content = await _body(request)
        media = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if not (media == JSON or media.endswith("+json")):
            raise InputError(verbs.NOT_AN_OBJECT)
        admit = partial(verbs.admit, kind, verb.name, content, history)
        is_small = len(content) <= _SMALL_BYTES
        ticket = admit() if is_small else await in_a_worker(request, admit, schemas.MAX_SECONDS)
        answer = await in_a_worker(request, partial(jobs.unpickled, ticket.work), ticket.seconds)
        return Response(answer, media_type=ticket.media_type)

    endpoint.__annotations__["body"] = verbs.shape_of(kind, verb.name)[1]
    answer: dict[str, Any] = (
        {"responses": {200: {"content": {m: {} for m in verb.answer}}}, "response_class": Response}
        if isinstance(verb.answer, tuple)
        else {"response_model": verb.answer}
    )
    api.add_api_route(
        f"/{kind.name}/{verb.name}",
        endpoint,
        methods=["POST"],
        route_class_override=_ReadsItsOwnBody,
        name=f"{verb.name}_{kind.name}",
        description=verb.job.__doc__,
        tags=[kind.name],
        **answer,
    )


async def _body(request: Request) -> bytes:
    try:
        return await request.body()
    except ClientDisconnect:
        raise HTTPException(400, "the request broke off") from None


def _add_upload(
    api: APIRouter, path: str, job: Callable[[bytes], jobs.Json], shape: type, **about: Any
) -> None:
    """A route whose whole body is a file."""
    binary = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
    about = {
        "description": job.__doc__,
        "openapi_extra": {"requestBody": {"content": binary}},
    } | about

    @api.post(path, response_model=shape, **about)
    async def endpoint(request: Request) -> Response:
        work = partial(jobs.encoded, job, await _body(request))
        return Response(await in_a_worker(request, work, schemas.MAX_SECONDS), media_type=JSON)


def _add_photos(api: APIRouter, kind: Kind[Any, Any], is_live: bool) -> None:
    add = partial(_add_upload, api, tags=[kind.name])
    read, text = partial(jobs.preview, kind), jobs.preview.__doc__
    name = "read_picture" if is_live else f"read_picture_{kind.name}"
    add(f"/{kind.name}/read", read, schemas.Reading, name=name, description=text)
    if is_live:
        add(f"/{kind.name}/locate", jobs.locate, schemas.Grids, name="locate_grids")


def _add_history(api: APIRouter, history: History) -> None:
    @api.get("/history", tags=["history"])
    def list_saved() -> list[schemas.Entry]:
        """List the saved results, oldest first."""
        return [schemas.Entry(**entry) for entry in history.entries()]

    @api.get("/history/export", response_class=PlainTextResponse, tags=["history"])
    async def export_saved(request: Request) -> Response:
        """Give every saved result, as the JSON lines of `solve history export`."""
        job = partial(jobs.encoded, records.export_all, history)
        return PlainTextResponse(await in_a_worker(request, job, schemas.MAX_SECONDS))

    add, text = partial(records.import_all, history), records.import_all.__doc__
    about = {"name": "import_saved", "description": text, "tags": ["history"]}
    _add_upload(api, "/history/import", add, schemas.Imported, **about)

    @api.get("/history/{id}", response_model=schemas.Saved, tags=["history"])
    async def get_saved(id: int, request: Request) -> Response:
        """Give a saved result, checked again."""
        job = partial(jobs.encoded, records.saved, history, id)
        try:
            return Response(await in_a_worker(request, job, schemas.MAX_SECONDS), media_type=JSON)
        except UsageError as error:
            raise HTTPException(404, str(error)) from None

    @api.delete("/history/{id}", status_code=204, tags=["history"])
    def delete_saved(id: int) -> None:
        """Delete a saved result."""
        try:
            history.delete(id)
        except UsageError as error:
            raise HTTPException(404, str(error)) from None


async def in_a_worker(request: Request, job: Callable[[], T], seconds: float) -> T:
    """The work is called off when its client leaves, or the server is asked to stop."""
    state = request.app.state
    work: asyncio.Task[T] = asyncio.create_task(state.pool.run(job, seconds))
    try:
        while not (await asyncio.wait([work], timeout=_POLL_SECONDS))[0]:
            if state.is_stopping() or await request.is_disconnected():
                raise HTTPException(503, "the work was called off")
        return work.result()
    finally:
        work.cancel()
