"""Puts the web app together."""

import mimetypes
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from unpuzzle.store.history import History
from unpuzzle.web import endpoints, jobs, refusals
from unpuzzle.web.guard import Guard
from unpuzzle.web.intake import Intake
from unpuzzle.web.listener import Listener
from unpuzzle.web.pool import Pool

_STATIC = Path(__file__).with_name("static")


def create_app(
    listener: Listener,
    history: History,
    on_ready: Callable[[], None],
    is_stopping: Callable[[], bool],
) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        app.state.is_stopping = is_stopping
        with closing(Pool(jobs.warm_up)) as app.state.pool:
            on_ready()
            yield

    app = FastAPI(
        title="Unpuzzle",
        version=version("unpuzzle"),
        lifespan=lifespan,
        openapi_url="/api/v1/openapi.json",
        # FastAPI's own pages of documentation load their scripts from the network.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers=dict.fromkeys(refusals.HANDLED, refusals.answer_to),
    )
    app.add_middleware(Intake)
    app.add_middleware(Guard, listener=listener)
    app.include_router(endpoints.router(history))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(_STATIC / "index.html")

    mimetypes.add_type("text/javascript", ".js")  # Windows may have it registered as plain text.
    app.mount("/static", StaticFiles(directory=_STATIC))
    return app
