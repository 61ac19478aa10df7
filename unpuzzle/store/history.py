"""Saving results, and getting them back."""

import json
import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any

from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import UnpuzzleError, UsageError
from unpuzzle.core.kind import Kind
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.result import Result
from unpuzzle.models import registry
from unpuzzle.store import exported
from unpuzzle.store.database import Database, default_path
from unpuzzle.store.exported import archive_of
from unpuzzle.text.documents import Document

_LIST = """
    SELECT id, saved_at, kind, name, engine, status, seconds,
        (SELECT count(*) FROM solutions WHERE result_id = id) AS solutions
    FROM results
    WHERE kind = ifnull(:kind, kind) AND engine = ifnull(:engine, engine)
        AND status = ifnull(:status, status) AND instr(folded(name), folded(ifnull(:name, name)))
    ORDER BY id DESC LIMIT ifnull(:limit, -1)
"""
_SAVE = """
    INSERT INTO results
        (kind, name, engine, status, seconds, reason, puzzle, stats, facts, fingerprint, saved_at)
    VALUES
        (:kind, :name, :engine, :status, :seconds, :reason, :puzzle, :stats, :facts, :fingerprint,
        ifnull(strftime('%Y-%m-%dT%H:%M:%SZ', :saved_at), strftime('%Y-%m-%dT%H:%M:%SZ')))
"""
_MAX_INTEGER = 2**63 - 1


class History:
    """The database at `path`, else at UNPUZZLE_DB, else in the user's data folder."""

    @typed
    def __init__(self, path: str | os.PathLike[str] | None = None) -> None:
        self.path = default_path() if path is None else Path(path)
        self._database = Database(self.path)

    @typed
    def save(self, result: Result[Any, Any]) -> int:
        """The result's id, once it is on disk. The same solution again gives the same id."""
        return self.save_all([result])[0]

    def save_all(self, results: Iterable[Result[Any, Any]]) -> list[int]:
        return self._save_records([_record(result) for result in results])

    def import_lines(self, lines: Iterable[str]) -> list[int]:
        """Save what `export` wrote, as JSON lines: all of it, once it is checked, or none."""
        return self._save_records([_record(*each) for each in exported.read(lines)])

    def _save_records(self, records: list[tuple[dict[str, Any], list[str]]]) -> list[int]:
        return self._database.transact(lambda db: [_save(db, *r) for r in records], write=True)

    @typed
    def entries(
        self,
        *,
        kind: str | None = None,
        name: str | None = None,
        engine: str | None = None,
        status: str | None = None,
        limit: int | None = None,
    ) -> list[dict[str, Any]]:
        """The latest saved results that match, oldest first. `name` may be part of one."""
        limit = limit and min(limit, _MAX_INTEGER)
        filters = {"kind": kind, "name": name, "engine": engine, "status": status, "limit": limit}

        def matching(db: Connection) -> list[Row]:
            db.create_function("folded", 1, _folded)  # SQLite's own lower() knows only ASCII.
            return db.execute(_LIST, filters).fetchall()

        return [dict(row) for row in reversed(self._database.transact(matching))]

    @typed
    def get(self, id: int) -> Result[Any, Any]:
        """A saved result, checked again."""
        return self._with_its_date(id)[0]

    def _with_its_date(self, id: int) -> tuple[Result[Any, Any], str]:
        row, solutions = self._database.transact(lambda db: (_row(db, id), _solutions(db, id)))
        kind = registry.find(row["kind"])
        try:
            return _restored(kind, row, solutions), row["saved_at"]
        except (UnpuzzleError, ValueError, TypeError, LookupError) as error:
            raise self._database.refusal(f"result {id} is damaged ({error})") from None

    @typed
    def export(self, id: int) -> dict[str, Any]:
        """The puzzle in its JSON form, which `solve` reads, with the result under "result"."""
        return exported.write(*self._with_its_date(id))

    @typed
    def delete(self, *ids: int) -> None:
        """Delete all of these, or none if one of them is not there."""

        def delete(db: Connection) -> None:
            found = [(_row(db, id)["id"],) for id in ids]
            db.executemany("DELETE FROM results WHERE id = ?", found)

        self._database.transact(delete, write=self.path.exists())


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())


def _record(
    result: Result[Any, Any], saved_at: str | None = None
) -> tuple[dict[str, Any], list[str]]:
    import hashlib

    if result.status is Status.UNKNOWN:
        raise UsageError(f"{result.name} was not decided, so there is nothing to save")
    kind, puzzle = result.kind, result.kind.to_json(result.puzzle)
    solutions = [json.dumps(archive_of(kind).dump(result.puzzle, s)) for s in result.solutions]
    # Where every solution says the same, as Boggle's words do, its details make no difference.
    first = [kind.gist(s) for s in result.solutions[:1]] if kind.gist else solutions[:1]
    identity = json.dumps([kind.name, puzzle | {"id": None}, first], sort_keys=True)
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
        "fingerprint": hashlib.sha256(identity.encode()).hexdigest(),
        "finished": result.outcome.verdict is not Status.UNKNOWN,
    }
    return row, solutions


def _save(db: Connection, row: dict[str, Any], solutions: list[str]) -> int:
    old = db.execute("SELECT * FROM results WHERE fingerprint = :fingerprint", row).fetchone()
    id = int(old["id"] if old else db.execute(_SAVE, row).lastrowid or 0)
    if old:
        db.execute(
            "UPDATE results SET facts = ?, reason = ? WHERE id = ?", (*_joined(old, row), id)
        )
    kept = _solutions(db, id) or solutions[:1]
    variants = enumerate(dict.fromkeys([*kept, *solutions[1:]]), 1)
    db.executemany("INSERT OR IGNORE INTO solutions VALUES (?, ?, ?)", ((id, *v) for v in variants))
    return id


def _joined(old: Row, new: dict[str, Any]) -> tuple[str, str]:
    """The facts and the reason after a later run, which can only add to what was proved."""
    before, found = json.loads(old["facts"]), json.loads(new["facts"])
    improved = {key: found[key] for key in found if _is_stronger(found[key], before.get(key))}
    facts, reason = found | before | improved, old["reason"]
    if facts != before and (not reason or improved.keys() & before.keys()):
        reason = new["reason"]
    elif facts != before and new["finished"]:
        reason += f"; a later run added: {new['reason']}"
    return json.dumps(facts), reason


def _is_stronger(new: object, old: object) -> bool:
    """A run that is cut short reports null, false or a count that is too low."""
    if isinstance(new, int) and isinstance(old, int):
        return new > old
    return old is None and new is not None


def _row(db: Connection, id: int) -> Row:
    query = "SELECT * FROM results WHERE id = ?"
    row: Row | None = db.execute(query, [id if abs(id) <= _MAX_INTEGER else 0]).fetchone()
    if row is None:
        raise UsageError(f"there is no saved result {id}; `solve history list` shows them")
    return row


def _solutions(db: Connection, id: int) -> list[str]:
    query = "SELECT solution FROM solutions WHERE result_id = ? ORDER BY variant"
    return [row[0] for row in db.execute(query, [id])]


def _restored(kind: Kind[Any, Any], row: Row, saved: list[str]) -> Result[Any, Any]:
    puzzle = kind.read(Document(data=json.loads(row["puzzle"])), row["name"])
    solutions = []
    for text in saved:
        puzzle, solution = archive_of(kind).restore(puzzle, json.loads(text))
        solutions.append(solution)
    outcome = Outcome(
        Status(row["status"]), tuple(solutions), row["reason"], json.loads(row["facts"])
    )
    return Result.of(kind, puzzle, row["engine"], outcome, row["seconds"], json.loads(row["stats"]))
