"""What every request passes first: its host, origin and token."""

import re
import secrets
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from unpuzzle.web.listener import Listener
from unpuzzle.web.refusals import refusal
from unpuzzle.web.routes import ON_HISTORY

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
#: The routes that reach the database, which is not for the machine's other users.
_SAVED_RESULTS = re.compile(f"/api/v1/(?:{ON_HISTORY})")


class Guard:
    def __init__(self, app: ASGIApp, listener: Listener) -> None:
        self._app = app
        self._listener = listener
        # Cookies are shared between ports, and two servers have two tokens.
        self._cookie = f"unpuzzle-{listener.port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        answer = self._own_answer(Request(scope)) or self._app
        return await answer(scope, receive, send_with_headers)

    def _own_answer(self, request: Request) -> Response | None:
        listener, headers, path = self._listener, request.headers, request.scope["path"]
        host = headers.get("host", "")
        if not listener.is_called(_name_in(host)):
            return refusal(403, "this server does not answer to that Host")
        if headers.get("origin") not in (None, f"{listener.scheme}://{host}"):
            return refusal(403, "requests from another Origin are refused")
        if self._is_token(request.query_params.get("token")) and path == "/":
            return self._welcome()
        offered = request.cookies.get(self._cookie), headers.get("authorization", "")[7:]
        needs_token = not listener.is_loopback or _SAVED_RESULTS.match(path)
        if needs_token and not any(map(self._is_token, offered)):
            return refusal(401, "open the address that `solve serve` printed, with its token")
        return None

    def _is_token(self, text: str | None) -> bool:
        return secrets.compare_digest((text or "").encode(), self._listener.token.encode())

    def _welcome(self) -> Response:
        """Moves the token into a cookie, so that no shared link or screenshot holds it."""
        response, secure = RedirectResponse("/", 303), self._listener.scheme == "https"
        response.set_cookie(self._cookie, self._listener.token, secure=secure, httponly=True)
        return response


def _name_in(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""
