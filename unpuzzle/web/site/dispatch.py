"""In the browser: runs the job for a request of the pages, as `endpoints` does on a server."""

import json
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

from unpuzzle.base import clock
from unpuzzle.base.errors import UnpuzzleError
from unpuzzle.web import faults, jobs, routes

#: The page brings this file along with a request that needs it, and keeps what becomes of it.
DATABASE = Path("/tmp/history.db")
_ASK_EVERY = 0.15  # Seconds.


class CalledOff(BaseException):
    """Like Ctrl-C, it passes every handler of errors."""


def answer(method: str, path: str, content: memoryview, is_wanted: Callable[[], bool]) -> jobs.Json:
    """The `code`, `content` and `type`; or the module that it `needs`; or nothing if called off."""
    clock.watchers[:] = [_watcher(is_wanted)]
    try:
        return _done(*routes.find(method, path), bytes(content))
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


def _done(route: routes.Route, given: jobs.Json, content: bytes) -> jobs.Json:
    body = json.loads(content) if route.takes else {}
    written = (key for key in ("puzzle", "solution") if not isinstance(body.get(key, ""), str))
    body |= {key: json.dumps(body[key]) for key in written}
    if "history" in route.needs:
        from unpuzzle.store.history import History

        given["history"] = History(DATABASE)
    work = route.work(given | {"content": content}, body)
    return {"code": 200, "content": work(), "type": route.media_type(body)}
