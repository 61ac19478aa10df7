"""In the browser: from a request of the pages to its job, as `routes` does on a server."""

import json
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Any

from unpuzzle.base import clock
from unpuzzle.base.errors import UnpuzzleError
from unpuzzle.models import registry
from unpuzzle.web import faults, jobs

#: The page brings this file along with a request that needs it, and keeps what becomes of it.
DATABASE = Path("/tmp/history.db")
_ASK_EVERY = 0.15  # Seconds.


class CalledOff(BaseException):
    """Like Ctrl-C, it passes every handler of errors."""


def answer(method: str, path: str, content: memoryview, is_wanted: Callable[[], bool]) -> jobs.Json:
    """The `code`, `content` and `type`; or the module that it `needs`; or nothing if called off."""
    clock.watchers[:] = [_watcher(is_wanted)]
    try:
        job, media = _route(method, path.split("/"), bytes(content))
        return {"code": 200, "content": jobs.encoded(job), "type": media}
    except CalledOff:
        return {}
    except ModuleNotFoundError as error:
        return {"needs": error.name}
    except (UnpuzzleError, MemoryError) as error:
        code, refusal = faults.described(error)
        return {"code": code, "content": json.dumps(refusal).encode()}
    finally:
        clock.watchers.clear()


def _watcher(is_wanted: Callable[[], bool]) -> Callable[[], None]:
    due = perf_counter() + _ASK_EVERY

    def watch() -> None:
        nonlocal due
        if perf_counter() > due:
            if not is_wanted():
                raise CalledOff
            due = perf_counter() + _ASK_EVERY

    return watch


def _route(method: str, path: list[str], content: bytes) -> tuple[Callable[[], Any], str]:
    if path == ["lines"]:
        return lambda: jobs.lines(content), ""
    if path[0] == "history":
        return lambda: _on_history(method, path[1:], content), ""
    (kind, verb), body = path, json.loads(content)
    written = (key for key in ("puzzle", "solution") if not isinstance(body.get(key, ""), str))
    body |= {key: json.dumps(body[key]) for key in written}
    job = jobs.Job(registry.find(kind), body, _history() if verb == "save" else None)
    return lambda: getattr(jobs, verb)(job), jobs.PICTURES.get(body.get("format"), "")


def _history() -> Any:
    from unpuzzle.store.history import History

    return History(DATABASE)


def _on_history(method: str, path: list[str], content: bytes) -> Any:
    from unpuzzle.web import records

    match method, *path:
        case "GET", "export":
            return records.export_all(_history())
        case "POST", "import":
            return records.import_all(_history(), content)
        case "GET", id:
            return records.saved(_history(), int(id))
        case "DELETE", id:
            return _history().delete(int(id)) or ""
    return _history().entries()
