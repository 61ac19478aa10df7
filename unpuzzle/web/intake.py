"""Bounds the size, the time and the memory of requests that are still arriving."""

import asyncio
import time
from typing import Any

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from unpuzzle.web.refusals import refusal

MAX_REQUEST_BYTES = 30 * 2**20
#: What all large bodies may hold together. A small one always gets in.
_SHARED_BYTES, _SMALL_BYTES = 4 * MAX_REQUEST_BYTES, 2**18
_SILENT_SECONDS, _ARRIVAL_SECONDS = 10, 120

_TOO_LARGE = "the request is larger than the limit of 30 MB"


class Intake:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if float(Headers(scope=scope).get("content-length", 0)) > MAX_REQUEST_BYTES:
            return await refusal(413, _TOO_LARGE)(scope, receive, send)
        received, has_arrived, deadline = 0, False, time.monotonic() + _ARRIVAL_SECONDS

        async def receive_within_limits() -> Message:
            nonlocal received, has_arrived
            if has_arrived:
                return await receive()
            try:
                async with asyncio.timeout(min(_SILENT_SECONDS, deadline - time.monotonic())):
                    message = await receive()
            except TimeoutError:
                closing = {"Connection": "close"}
                raise HTTPException(408, "the request did not arrive in time", closing) from None
            size, has_arrived = len(message.get("body", b"")), not message.get("more_body")
            received, self._held = received + size, self._held + size
            if received > MAX_REQUEST_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            if received > _SMALL_BYTES and self._held > _SHARED_BYTES:
                raise HTTPException(429, "too many large requests at once", {"Retry-After": "5"})
            return message

        try:
            return await self._app(scope, receive_within_limits, send)
        finally:
            self._held -= received


class ImpatientProtocol(H11Protocol):
    """Closes a connection on which no request has begun for a while.

    uvicorn waits for ever for a request's headers, and for the rest of a body that was refused.
    """

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.loop.call_later(_SILENT_SECONDS, self._close_if_idle, None)

    def _close_if_idle(self, finished: object) -> None:
        if self.cycle is finished:
            self.transport.close()
        elif not self.transport.is_closing():
            finished = self.cycle if self.cycle.response_complete else None
            self.loop.call_later(_SILENT_SECONDS, self._close_if_idle, finished)
