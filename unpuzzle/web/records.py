"""The jobs that concern saved results."""

import json
from typing import TYPE_CHECKING

from unpuzzle.api import solving
from unpuzzle.base.errors import UsageError
from unpuzzle.core.outcome import Judgement, Outcome, Status
from unpuzzle.core.result import Result
from unpuzzle.text.lines import decoded
from unpuzzle.web.jobs import Job, Json, decided, layout_of

if TYPE_CHECKING:
    from unpuzzle.store.history import History

#: Well within what a request is allowed.
_PROVING_SECONDS = 30


def save(job: Job, history: "History") -> Json:
    """Keep an engine's result in the database, or a person's solution once it is checked."""
    if job.body.get("solution") is None:
        return {"id": history.save(decided(job.solve()))}
    puzzle = job.puzzle()
    solution = solving.read_solution(puzzle, job.body["solution"])
    if not (judgement := Judgement.of(job.kind.check(puzzle, solution))):
        raise UsageError(judgement.message)
    outcome = Outcome(Status.SOLVED, (solution,))
    result = Result.of(job.kind, puzzle, job.body.get("by", "player"), outcome, 0, {})
    return {"id": history.save(result)}


def entries(history: "History") -> list[Json]:
    """List the saved results, oldest first."""
    return history.entries()


def delete(history: "History", id: int) -> str:
    """Delete a saved result."""
    history.delete(id)
    return ""


def saved(history: "History", id: int) -> Json:
    """Give a saved result, checked again."""
    result = history.get(id)
    kind, puzzle = result.kind, result.puzzle
    steps = [kind.archive.dump(puzzle, s)["steps"] for s in result.solutions if kind.archive]
    shown = {"puzzle": kind.to_json(puzzle), "layout": layout_of(kind, puzzle)}
    return shown | {"result": result.to_json(), "steps": steps}


def export_all(history: "History") -> str:
    """Give every saved result, as the JSON lines of `solve history export`."""
    records = (history.export(entry["id"]) for entry in history.entries())
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def import_all(history: "History", content: bytes) -> Json:
    """Add the results in a file that was exported, which is the whole body."""
    lines, notes = decoded(content).split("\n"), list[str]()
    before = {entry["id"] for entry in history.entries()}
    ids = history.import_lines(lines, total_time_limit=_PROVING_SECONDS, on_note=notes.append)
    return {"imported": ids, "new": sorted({*ids} - before), "notes": notes}
