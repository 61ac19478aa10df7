"""Starts the web app. The web libraries load only then."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from unpuzzle.base.arguments import typed

if TYPE_CHECKING:
    from unpuzzle.web.listener import Listener

DEFAULT_HOST = "127.0.0.1"
#: A browser keeps games by address, so the port should be the same each time.
DEFAULT_PORT = 8642


@typed
def serve(
    host: str = DEFAULT_HOST,
    port: int = DEFAULT_PORT,
    *,
    tls: bool | None = None,
    db: str | os.PathLike[str] | None = None,
    on_ready: Callable[[str], None] | None = None,
) -> None:
    """Serve until Ctrl-C. `on_ready` gets the address to open, with its token.

    Unless `tls` says otherwise, it is HTTP on loopback and HTTPS beyond.
    """
    run(host, port, tls, db, lambda listener: on_ready(listener.url) if on_ready else None)


def run(
    host: str,
    port: int,
    tls: bool | None,
    db: str | os.PathLike[str] | None,
    on_ready: Callable[["Listener"], None],
) -> None:
    import uvicorn

    from unpuzzle.store.history import History
    from unpuzzle.web.app import create_app
    from unpuzzle.web.intake import ImpatientProtocol
    from unpuzzle.web.listener import listen

    with listen(host, port, tls) as listener:
        encryption: dict[str, Any] = {}
        if listener.scheme == "https":
            from unpuzzle.web.certificate import certificate_for

            encryption["ssl_certfile"] = str(certificate_for(listener.names))
        app = create_app(
            listener,
            History(db),
            on_ready=lambda: on_ready(listener),
            is_stopping=lambda: server.should_exit,
        )
        config = uvicorn.Config(
            app,
            log_level="error",
            http=ImpatientProtocol,
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
            **encryption,
        )
        server: uvicorn.Server = uvicorn.Server(config)
        server.run([listener.socket])
