"""What a worker does for each route. A puzzle is only ever parsed from text, never loaded."""

import gc
import json
import pickle
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any

from unpuzzle import vision
from unpuzzle.api import advising, exchange, reading, solving, writing
from unpuzzle.base.errors import GaveUp, Impossible, InputError, UnpuzzleError, without_advice
from unpuzzle.batch import generating
from unpuzzle.core.kind import Kind
from unpuzzle.core.options import Stage
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import marks_of, notes_of
from unpuzzle.core.result import Result
from unpuzzle.models import registry
from unpuzzle.text.lines import decoded
from unpuzzle.text.sources import Source

Json = dict[str, Any]

DEFAULT_SECONDS = 10
PICTURES = {"svg": "image/svg+xml", "png": "image/png"}
#: The most partial solutions that `watch` returns, and the most cells in all of them.
_FRAMES, _FRAME_CELLS = 1_000, 400_000


@dataclass(frozen=True)
class Job:
    """A request for one kind of puzzle, which was validated or came from our own pages."""

    kind: Kind[Any, Any]
    body: Json

    @property
    def time_limit(self) -> float:
        return float(self.body.get("time_limit", DEFAULT_SECONDS))

    def options(self, stage: Stage) -> Json:
        return self.kind.chosen(stage, self.body.get("options", {}))

    def puzzle(self) -> Any:
        try:
            return reading.parse(self.kind.name, self.body["puzzle"], **self.options("read"))
        except InputError as error:
            if error.source == Source(text=self.body["puzzle"]).label:
                error.source = None  # Quoting the request would tell its sender nothing.
            raise

    def solve(self, **settings: Any) -> Result[Any, Any]:
        settings |= self.options("solve")
        engine = self.body.get("engine")
        return solving.solve(self.puzzle(), engine, self.time_limit, threads=1, **settings)


def encoded(work: Callable[..., Json | list[Json] | str | bytes], *arguments: Any) -> bytes:
    """Done here, since a large answer would hold up the server."""
    answer = work(*arguments)
    text = json.dumps(answer) if isinstance(answer, dict | list) else answer
    return text if isinstance(text, bytes) else text.encode(errors="replace")


def unpickled(work: bytes) -> bytes:
    return bytes(pickle.loads(work)())


def lines(content: bytes) -> Json:
    """Give the lines of a text file, which is the whole body, however it was saved."""
    return {"lines": decoded(content).splitlines()}


def preview(kind: Kind[Any, Any], content: bytes) -> Json:
    """Read the puzzle in a picture, which is the whole body."""
    vision.check_installed()
    assert kind.photos
    return kind.photos.preview(content)


def reads_live(kind: Kind[Any, Any]) -> bool:
    return bool(kind.photos and kind.photos.is_live)


def locate(content: bytes) -> Json:
    """Find the grids in a picture quickly, without reading them."""
    vision.check_installed()
    from unpuzzle.vision import grid, pixels

    picture = pixels.decode(content, pixels.LONGEST_SIDE)
    return {"grids": [mesh.shares_of(picture) for mesh in next(grid.looks(picture))]}


def warm_up() -> None:
    for kind in registry.featured():
        with suppress(UnpuzzleError):
            solving.solve(reading.parse(kind.name, kind.example), time_limit=0.1)
    gc.freeze()


def kinds() -> list[Json]:
    """List the kinds of puzzle."""
    return [about(kind) for kind in registry.working()]


@cache
def about(kind: Kind[Any, Any]) -> Json:
    """Say what one kind of puzzle offers."""
    return {
        "name": kind.name,
        "title": kind.title,
        "has_board": kind.page.player is not None,
        "summary": kind.summary,
        "example": kind.example,
        "engines": [name for name, engine in kind.engines.items() if engine.is_present],
        "choices": {option.name: [*option.choices] for option in kind.options if option.choices},
        "grades": [*kind.advisor.grades],
        "methods": {name: engine.summary for name, engine in kind.engines.items()},
        "reads_photos": bool(kind.photos) and vision.is_installed(),
        "picture_format": "png" if find_spec("matplotlib") else "svg",
        "opening": _inspected(kind, reading.parse(kind.name, kind.page.opening or kind.example)),
    }


def inspect(job: Job) -> Json:
    """Say whether a draft is well formed, and give it in every form that can hold it."""
    try:
        return _inspected(job.kind, job.puzzle())
    except InputError as error:
        return {
            "valid": False,
            "reason": without_advice(error.cause),
            "line": error.line,
            **error.repair,
        }


def _inspected(kind: Kind[Any, Any], puzzle: Any) -> Json:
    forms = {}
    for form in writing.forms_of(kind):
        with suppress(InputError):
            forms[form] = writing.convert(puzzle, form)
    return {
        "valid": True,
        "puzzle": kind.to_json(puzzle),
        "forms": forms,
        "notes": [*map(without_advice, notes_of(puzzle))],
        "progress": marks_of(puzzle),
        "layout": layout_of(kind, puzzle),
    }


def layout_of(kind: Kind[Any, Any], puzzle: Any) -> Json:
    return kind.page.layout(puzzle) if kind.page.layout else {}


def solve(job: Job) -> Json:
    """Solve a puzzle. The answer is what `solve --json` prints."""
    answer = job.solve().to_json(**job.options("show"))
    if "notes" in answer:
        answer["notes"] = [*map(without_advice, answer["notes"])]
    return answer


def watchable(kind: Kind[Any, Any]) -> list[str]:
    return [name for name, engine in kind.engines.items() if engine.watchable]


def watch(job: Job) -> Json:
    """Solve a puzzle, and give evenly spaced steps of the search as `frames`."""
    kind, puzzle = job.kind, job.puzzle()
    most = max(2, min(_FRAMES, _FRAME_CELLS // kind.size(puzzle)))
    frames: list[tuple[int, Any]] = []
    steps, stride = 0, 1

    def keep(partial: Any) -> None:
        nonlocal steps, stride
        if steps % stride == 0:
            frames.append((steps + 1, partial))
        steps += 1
        if len(frames) > most:
            del frames[1::2]
            stride *= 2

    result = Job(kind, {"engine": watchable(kind)[0]} | job.body).solve(on_step=keep)
    if result.solution is not None and frames[-1][0] != steps:
        frames.append((steps, result.solution))
    assert kind.archive
    shown = [{"number": number, **kind.archive.dump(puzzle, step)} for number, step in frames]
    return result.to_json() | {"frames": shown}


def check(job: Job) -> Json:
    """Judge a person's solution."""
    return solving.check(job.puzzle(), job.body["solution"]).to_json()


def hint(job: Job) -> Json:
    """Give the next step, with its reason."""
    advice = advising.hint(job.puzzle(), job.time_limit, **job.options("hint"))
    return {"status": advice.status, **advice.to_json()}


def explain(job: Job) -> Json:
    """Say why a puzzle is unsolvable, and what would mend it."""
    advice = advising.explain(job.puzzle(), job.time_limit)
    return {"status": advice.status, **advice.to_json()}


def grade(job: Job) -> Json:
    """Grade a puzzle."""
    advice = advising.grade(job.puzzle(), job.time_limit)
    return {"status": advice.status, **advice.to_json()}


def generate(job: Job) -> Json:
    """Make a new puzzle, in its JSON form."""
    order: Json = {key: job.body.get(key) for key in ("size", "difficulty", "seed", "time_limit")}
    (puzzle,) = generating.generate(job.kind.name, **order, **job.options("generate"))
    return job.kind.to_json(puzzle)


def export(job: Job) -> str:
    """Give a puzzle's model, by default as DIMACS."""
    form = job.body.get("format") or exchange.formats_of(job.kind)[0]
    return exchange.export(job.puzzle(), form, **job.options("export"))


def picture(job: Job) -> bytes:
    """Draw a puzzle, alone or solved."""
    if not job.body.get("solved"):
        return writing.picture(job.puzzle(), job.body["format"])
    if (result := decided(job.solve())).solution is None:
        raise Impossible("it has no solution to draw")
    return writing.picture(result, job.body["format"], **job.options("show"))


def compare(job: Job) -> Json:
    """Time engines on a puzzle, each in a process of its own. The time limit is for each."""
    from unpuzzle.lab import comparison, summary

    found = comparison.compare(job.puzzle(), job.body.get("engines"), job.time_limit)
    return {
        "trials": [trial.to_json() for trial in found.trials],
        "agree": not found.disagreements,
        "notes": [] if found.is_in_process else summary.notes(found),
    }


def decided(result: Result[Any, Any]) -> Result[Any, Any]:
    if result.status is Status.UNKNOWN:
        raise GaveUp(result.reason)
    return result
