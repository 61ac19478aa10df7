"""Serves the routes over HTTP, and describes them for OpenAPI."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect

from unpuzzle.base.errors import InputError
from unpuzzle.store.history import History
from unpuzzle.web import admission, jobs, schemas
from unpuzzle.web.routes import JSON, ROUTES, Route

T = TypeVar("T")

#: A larger body is parsed in a worker. A thread would not do, since the parser holds the GIL.
_SMALL_BYTES = 2**16
_POLL_SECONDS = 0.1
_BLANKS = {"id": {"type": "integer"}, "kind": {"type": "string", "examples": ["traintracks"]}}
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}


class _ReadsItsOwnRequest(APIRoute):
    """The endpoint's `body` only describes the request."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        return self.endpoint


def router(history: History) -> APIRouter:
    refusals: Any = {"4XX": {"model": schemas.Refusal}}
    api = APIRouter(prefix="/api/v1", responses=refusals, route_class=_ReadsItsOwnRequest)
    for route in ROUTES.values():
        api.add_api_route(f"/{route.path}", _endpoint(route, history), **_description(route))
    return api


def _endpoint(route: Route, history: History) -> Callable[..., Any]:
    async def plain(request: Request) -> Response:
        work = route.work(await _given(route, request, history), {})
        if route.is_light:
            answer = await asyncio.to_thread(work)
        else:
            answer = await in_a_worker(request, work, schemas.MAX_SECONDS)
        return Response(answer, 200 if route.gives else 204, None, route.media_type({}) or None)

    async def with_json(request: Request, body: Any = ...) -> Response:
        given = await _given(route, request, history)
        media = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if not (media == JSON or media.endswith("+json")):
            raise InputError(admission.NOT_AN_OBJECT)
        admit = partial(admission.admit, route.name, given)
        is_small = len(given["content"]) <= _SMALL_BYTES
        ticket = admit() if is_small else await in_a_worker(request, admit, schemas.MAX_SECONDS)
        answer = await in_a_worker(request, partial(jobs.unpickled, ticket.work), ticket.seconds)
        return Response(answer, media_type=ticket.media_type)

    if not route.takes:
        return plain
    with_json.__annotations__["body"] = getattr(schemas, route.takes)
    return with_json


async def _given(route: Route, request: Request, history: History) -> jobs.Json:
    named = route.named_by(request.path_params)
    try:
        return named | {"content": await request.body(), "history": history}
    except ClientDisconnect:
        raise HTTPException(400, "the request broke off") from None


def _description(route: Route) -> dict[str, Any]:
    blanks = [
        {"name": b, "in": "path", "required": True, "schema": _BLANKS[b]} for b in route.blanks
    ]
    upload = {"requestBody": {"content": _FILE}} if "content" in route.needs else {}
    about = {
        "methods": [route.method],
        "name": route.name,
        "description": route.job.__doc__,
        "openapi_extra": {"parameters": blanks} | upload,
    }
    if isinstance(route.gives, str):
        return about | {"response_model": getattr(schemas, route.gives)}
    if not route.gives:
        return about | {"status_code": 204}
    content: Any = {200: {"content": {media: {} for media in route.gives}}}
    return about | {"responses": content, "response_class": Response}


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
