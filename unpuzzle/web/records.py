"""The jobs that concern saved results."""

import json

from unpuzzle.store.history import History
from unpuzzle.text.lines import decoded
from unpuzzle.web.jobs import Json

#: Well within what a request is allowed.
_PROVING_SECONDS = 30


def saved(history: History, id: int) -> Json:
    result = history.get(id)
    kind, puzzle = result.kind, result.puzzle
    steps = [kind.archive.dump(puzzle, s)["steps"] for s in result.solutions if kind.archive]
    return {"puzzle": kind.to_json(puzzle), "result": result.to_json(), "steps": steps}


def export_all(history: History) -> str:
    records = (history.export(entry["id"]) for entry in history.entries())
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def import_all(history: History, content: bytes) -> Json:
    """Add the results in a file that was exported, which is the whole body."""
    lines = decoded(content).split("\n")
    return {"imported": history.import_lines(lines, total_time_limit=_PROVING_SECONDS)}
