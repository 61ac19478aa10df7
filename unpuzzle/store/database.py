"""Opens the database safely, and runs transactions on it."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from unpuzzle.base import folders
from unpuzzle.base.errors import Advised, StoreError
from unpuzzle.base.files import is_protected, ledger
from unpuzzle.store.schema import APPLICATION_ID, MIGRATIONS

T = TypeVar("T")

_PATIENCE_SECONDS = 60
#: SQLite cannot be interrupted while it waits for a lock, so it waits in short spells.
_SPELL_SECONDS = 0.3
_FOREIGN = "it is not an Unpuzzle database"
_CAUSES = {
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_CORRUPT: "it is damaged",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened or created there",
    sqlite3.SQLITE_BUSY: "another program keeps it locked",
}


def default_path() -> Path:
    return Path(os.environ.get("UNPUZZLE_DB") or folders.data() / "history.db")


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._sound = False
        ledger().reads([path])

    def transact(self, work: Callable[[sqlite3.Connection], T], write: bool = False) -> T:
        """All of `work` or none of it. Reading never creates the file."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            try:
                with closing(self._connect(write)) as connection, connection:
                    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    self._bring_up_to_date(connection)
                    return work(connection)
            except sqlite3.Error as error:
                code = getattr(error, "sqlite_errorcode", 0) & 0xFF
                if code != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self.refusal(_CAUSES.get(code, str(error))) from None
            except OSError as error:
                raise self.refusal(str(error.strerror).lower()) from None

    def refusal(self, cause: str) -> StoreError:
        return StoreError(
            Advised(f"cannot use the database {self.path}: {cause}", "; --db names another")
        )

    def _connect(self, write: bool) -> sqlite3.Connection:
        is_new = not self.path.exists() or self.path.stat().st_size == 0
        if write and is_protected(self.path):
            raise self.refusal("it is write-protected")
        if not is_new:
            self._refuse_if_foreign()
        elif write:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        target = ":memory:" if is_new and not write else self.path.absolute()
        connection = sqlite3.connect(target, timeout=_SPELL_SECONDS, isolation_level=None)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _refuse_if_foreign(self) -> None:
        """A look that takes no lock and replays no journal, so it cannot alter the file."""
        address = f"{self.path.absolute().as_uri()}?immutable=1"
        with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as connection:
            if (
                _pragma(connection, "page_count")
                and _pragma(connection, "application_id") != APPLICATION_ID
            ):
                raise self.refusal(_FOREIGN)

    def _bring_up_to_date(self, connection: sqlite3.Connection) -> None:
        version = _pragma(connection, "user_version")
        if version > len(MIGRATIONS):
            raise self.refusal(
                f"it has format {version}, and this release reads up to {len(MIGRATIONS)}, "
                "so upgrade Unpuzzle"
            )
        is_empty = not connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_empty and _pragma(connection, "application_id") != APPLICATION_ID:
            raise self.refusal(_FOREIGN)
        if not self._sound:  # It reads the whole file, so once is enough.
            if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                raise self.refusal("it is damaged")
            self._sound = True
        if version < len(MIGRATIONS):
            for statements in MIGRATIONS[version:]:
                for statement in statements:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
