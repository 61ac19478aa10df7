"""A result as rows, and when two results are one."""

import json
from collections.abc import Mapping
from sqlite3 import Connection, Row
from typing import Any, NamedTuple

from unpuzzle.base.errors import UsageError
from unpuzzle.core.outcome import Status
from unpuzzle.core.result import Result
from unpuzzle.store.exported import CLAIMED, dumps_of

_INSERT = """
    INSERT INTO results
        (kind, name, engine, status, seconds, reason, puzzle, stats, facts, fingerprint, saved_at)
    VALUES
        (:kind, :name, :engine, :status, :seconds, :reason, :puzzle, :stats, :facts, :fingerprint,
        ifnull(strftime('%Y-%m-%dT%H:%M:%SZ', :saved_at), strftime('%Y-%m-%dT%H:%M:%SZ')))
"""
#: What the pages name in place of an engine, where a person had a hand in the solution.
_PEOPLE = "player", "player and solver"


class Record(NamedTuple):
    row: dict[str, Any]
    solutions: list[str]
    #: A hash of the puzzle and the first solution. A row's fingerprint begins with it.
    subject: str
    is_finished: bool


def record(result: Result[Any, Any], saved_at: str | None = None) -> Record:
    if result.status is Status.UNKNOWN and CLAIMED not in result.facts:
        raise UsageError(f"{result.name} was not decided, so there is nothing to save")
    kind, puzzle = result.kind, result.kind.to_json(result.puzzle)
    solutions = list(map(json.dumps, dumps_of(result)))
    # Where every solution says the same, as Boggle's words do, its details make no difference.
    first = [kind.marking.gist(s) for s in result.solutions[:1]] if kind.marking else solutions[:1]
    subject = _hash([kind.name, puzzle | {"id": None}, first])
    row = {
        "kind": kind.name,
        "name": result.name,
        "saved_at": saved_at,
        "engine": result.engine,
        "status": result.status.value,
        "seconds": result.seconds,
        "reason": result.reason,
        "puzzle": json.dumps(puzzle, ensure_ascii=False),
        "stats": json.dumps(result.stats),
        "facts": json.dumps(dict(result.facts)),
    }
    row["fingerprint"] = f"{subject}-{_hash(_distinction(row, bool(solutions)))}"
    return Record(row, solutions, subject, result.outcome.verdict is not Status.UNKNOWN)


def _hash(data: object) -> str:
    import hashlib

    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def _distinction(row: Row | Mapping[str, Any], has_solutions: bool) -> object:
    """What tells results on one subject apart: who found a solution, or else all that they say."""
    facts = json.loads(row["facts"])
    finder = row["engine"] if row["engine"] in _PEOPLE else None
    is_proved_solution = has_solutions and CLAIMED not in facts
    return finder if is_proved_solution else (finder, row["status"], row["reason"], facts)


def _twin(db: Connection, new: Record) -> Row | None:
    query = "SELECT * FROM results WHERE fingerprint BETWEEN :start AND :start || '~'"
    has_solutions = bool(new.solutions)
    wanted = _distinction(new.row, has_solutions)
    found: list[Row] = db.execute(query, {"start": new.subject}).fetchall()
    return next((old for old in found if _distinction(old, has_solutions) == wanted), None)


def holder(db: Connection, new: Record) -> int | None:
    """The id of a result to which this one would add nothing."""
    old = _twin(db, new)
    if old is None or json.loads(_joined(old, new)[0]) != json.loads(old["facts"]):
        return None
    return int(old["id"]) if {*new.solutions} <= {*solutions(db, old["id"])} else None


def save(db: Connection, new: Record) -> int:
    old = _twin(db, new)
    id = int(old["id"] if old else db.execute(_INSERT, new.row).lastrowid or 0)
    if old:
        db.execute(
            "UPDATE results SET facts = ?, reason = ? WHERE id = ?", (*_joined(old, new), id)
        )
    kept = solutions(db, id) or new.solutions[:1]
    variants = enumerate(dict.fromkeys([*kept, *new.solutions[1:]]), 1)
    db.executemany("INSERT OR IGNORE INTO solutions VALUES (?, ?, ?)", ((id, *v) for v in variants))
    return id


def solutions(db: Connection, id: int) -> list[str]:
    query = "SELECT solution FROM solutions WHERE result_id = ? ORDER BY variant"
    return [row[0] for row in db.execute(query, [id])]


def _joined(old: Row, new: Record) -> tuple[str, str]:
    """The facts and the reason after a later run, which can only add to what was proved."""
    before, found = json.loads(old["facts"]), json.loads(new.row["facts"])
    improved = {key: found[key] for key in found if _is_stronger(found[key], before.get(key))}
    facts, reason = found | before | improved, old["reason"]
    if facts != before and (not reason or improved.keys() & before.keys()):
        reason = new.row["reason"]
    elif facts != before and new.is_finished:
        reason += f"; a later run added: {new.row['reason']}"
    return json.dumps(facts), reason


def _is_stronger(new: object, old: object) -> bool:
    """A run that is cut short reports null, false or a count that is too low."""
    if isinstance(new, int) and isinstance(old, int):
        return new > old
    return old is None and new is not None
