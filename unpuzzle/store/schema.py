"""The tables. A database's version is the number of these steps that it has been through.

A released step is never edited. A change is a new step, tested on `tests/fixtures/format-1`.
"""

#: "UNPZ", in the file's header, tells our databases from other programs'.
APPLICATION_ID = 0x554E505A

MIGRATIONS = [
    (
        """CREATE TABLE results (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            saved_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
            kind TEXT NOT NULL,
            name TEXT NOT NULL,
            engine TEXT NOT NULL,
            status TEXT NOT NULL,
            seconds REAL NOT NULL,
            reason TEXT NOT NULL,
            puzzle TEXT NOT NULL,
            stats TEXT NOT NULL,
            facts TEXT NOT NULL,
            fingerprint TEXT NOT NULL UNIQUE
        )""",
        """CREATE TABLE solutions (
            result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
            variant INTEGER NOT NULL,
            solution TEXT NOT NULL,
            PRIMARY KEY (result_id, variant)
        )""",
        """CREATE VIEW steps AS
            SELECT result_id, variant, each.key + 1 AS number, each.value AS step
            FROM solutions, json_each(solution, '$.steps') AS each""",
    ),
]
