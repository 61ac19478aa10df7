"""Saving results, and getting them back."""

import json
import math
import os
import time
import unicodedata
from collections.abc import Callable, Iterable
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any

from unpuzzle.api.solving import check_time_limit
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import Advised, InputError, NotFound, UnpuzzleError
from unpuzzle.base.phrases import printable
from unpuzzle.core.kind import Kind
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.result import Result
from unpuzzle.models import registry
from unpuzzle.store import claims, exported, rows
from unpuzzle.store.database import Database, default_path
from unpuzzle.store.exported import CLAIMED, archive_of, harmless
from unpuzzle.text.documents import Document

_LIST = """
    SELECT id, saved_at, kind, name, engine, status, seconds,
        (SELECT count(*) FROM solutions WHERE result_id = id) AS solutions
    FROM results
    WHERE kind = ifnull(:kind, kind) AND engine = ifnull(:engine, engine)
        AND status = ifnull(:status, status) AND instr(folded(name), folded(ifnull(:name, name)))
    ORDER BY id DESC LIMIT ifnull(:limit, -1)
"""
_MAX_INTEGER = 2**63 - 1
#: For proving again what an imported result claims.
IMPORT_SECONDS = 20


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
        records = list(map(rows.record, results))
        return self._database.transact(lambda db: [rows.save(db, r) for r in records], write=True)

    def import_lines(
        self,
        lines: Iterable[str],
        time_limit: float = IMPORT_SECONDS,
        *,
        total_time_limit: float = math.inf,
        on_note: Callable[[str], None] = lambda note: None,
    ) -> list[int]:
        """Save what `export` wrote, as JSON lines: all of it, once it is checked, or none."""
        check_time_limit(time_limit)
        deadline = time.monotonic() + total_time_limit
        read = list(exported.read(lines))
        known = self._database.transact(
            lambda db: [rows.holder(db, rows.record(told)) for _, told, _ in read]
        )
        records = {}
        for (number, told, saved_at), id in zip(read, known, strict=True):
            if id is None:
                try:
                    result = claims.vetted(told, min(time_limit, deadline - time.monotonic()))
                except InputError as error:
                    raise error.within(None, number) from None
                if CLAIMED in result.facts:
                    on_note(f"{told.name}: {result.reason}")
                elif result.facts != told.facts:
                    on_note(f"{told.name}: a new run's findings take the place of the file's")
                records[number] = rows.record(result, saved_at)

        def save(db: Connection) -> list[int]:
            return [
                id or rows.save(db, records[n]) for (n, *_), id in zip(read, known, strict=True)
            ]

        return self._database.transact(save, write=True)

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
        row, solutions = self._database.transact(lambda db: (_row(db, id), rows.solutions(db, id)))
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


def _row(db: Connection, id: int) -> Row:
    query = "SELECT * FROM results WHERE id = ?"
    row: Row | None = db.execute(query, [id if abs(id) <= _MAX_INTEGER else 0]).fetchone()
    if row is None:
        raise NotFound(
            Advised(f"there is no saved result {id}", "; `solve history list` shows them")
        )
    return row


def _restored(kind: Kind[Any, Any], row: Row, saved: list[str]) -> Result[Any, Any]:
    puzzle = kind.read(Document(data=json.loads(row["puzzle"])), row["name"])
    solutions = []
    for text in saved:
        puzzle, solution = archive_of(kind).restore(puzzle, json.loads(text))
        solutions.append(solution)
    # An earlier release stored an imported result's text as it came.
    facts, stats = (harmless(json.loads(row[column])) for column in ("facts", "stats"))
    outcome = Outcome(Status(row["status"]), tuple(solutions), printable(row["reason"]), facts)
    return Result.of(kind, puzzle, row["engine"], outcome, row["seconds"], stats)
