import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing
from dataclasses import replace

import pytest

import unpuzzle
from tests.support import COMMAND, EXAMPLE, FIXTURES, posix_only
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.store.schema import MIGRATIONS

FIRST_FORMAT = FIXTURES / "format-1"


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def db(tmp_path):
    """A database of the first format, where the command looks for one."""
    return shutil.copy(FIRST_FORMAT / "history.db", tmp_path / "history.db")


@pytest.mark.parametrize(
    "arguments",
    [
        ["traintracks", EXAMPLE, "--unique"],
        ["pegs", "triangle", "--symmetries"],
        ["pegs", "english", "--finish", "c1"],
        ["boggle", "arm/bes/nim", "--wrap", "--words", "words"],
        ["boggle", "arm/bes/nim", "--score-only"],
        ["boggle", "zz/zz"],
    ],
)
def test_a_result_comes_back_as_it_was_printed_and_is_saved_once(arguments, solve, tmp_path):
    (tmp_path / "words").write_text("mra\nmar\n")
    first = solve(*arguments, "--save", "--json")
    assert first.err.endswith(" as 1\n")
    assert solve(*arguments, "--save").err == first.err
    assert solve("history", "show", 1, "--json").objects == first.objects
    assert [entry["id"] for entry in solve("history", "list", "--json").objects] == [1]


def test_nothing_is_stored_unless_asked(solve, tmp_path):
    solve("pegs", "cross")
    assert (solve("history", "list").code, solve("history", "delete", 1).code) == (0, 2)
    assert not list(tmp_path.iterdir())


def test_variants_join_the_solution_that_is_already_there(solve, tmp_path):
    for flags in [], ["--symmetries"], ["--symmetries"]:
        solve("pegs", "triangle", "--save", *flags)
    counted = "SELECT result_id, variant, count(*) FROM steps GROUP BY 1, 2"
    assert query(tmp_path / "history.db", counted) == [(1, 1, 13), (1, 2, 13)]


def test_list_replay_export_and_delete(db, solve):
    def ids(*filters):
        return [entry["id"] for entry in solve("history", "list", "--json", *filters).objects]

    assert (ids(), ids("--kind", "pegs"), ids("--status", "unsolvable"), ids("--limit", 1)) == (
        [1, 2, 3, 4],
        [2, 3],
        [3],
        [4],
    )
    assert (ids("--name", "TRI"), ids("--name", "' OR 1 --")) == ([2], [])
    assert solve("history", "replay", 2, "--variant", 2).out.count("---") == 13
    assert solve("history", "replay", 1, "--json").objects[0] == {"number": 1, "step": [3, 0, "EW"]}
    assert solve("traintracks", "-", stdin=solve("history", "export", 1).out).code == 0
    assert (solve("history", "delete", 2, 99).code, ids()) == (2, [1, 2, 3, 4])
    assert (solve("history", "delete", 2, 4).code, ids()) == (0, [1, 3])
    assert query(db, "SELECT DISTINCT result_id FROM solutions") == [(1,)]
    assert "as 5" in solve("pegs", "cross", "--save").err


@pytest.mark.parametrize("later", [[], [("ALTER TABLE results ADD COLUMN remark TEXT",)]])
def test_the_first_format_opens_whole_also_through_a_migration(later, db, solve, monkeypatch):
    monkeypatch.setattr("unpuzzle.store.database.MIGRATIONS", MIGRATIONS + later)
    expected = (FIRST_FORMAT / "history.jsonl").read_text(encoding="utf-8").splitlines()
    assert without_records(solve("history", "export").objects) == list(map(json.loads, expected))
    assert query(db, "PRAGMA user_version") == [(len(MIGRATIONS + later),)]


def without_records(exported):
    for each in exported:
        del each["result"]["record"]
    return exported


def test_an_export_of_any_release_is_imported_whole_and_once(db, solve):
    solve("history", "export", "-o", "new.jsonl")
    expected = solve("history", "export").objects
    for _ in range(2):
        assert (
            solve("history", "import", "new.jsonl", "--db", "a.db").out == "Imported 4 results.\n"
        )
    assert solve("history", "export", "--db", "a.db").objects == expected
    solve("history", "import", FIRST_FORMAT / "history.jsonl", "--db", "b.db")
    old = solve("history", "export", "--db", "b.db").objects
    assert without_records(old) == without_records(expected)


@pytest.mark.parametrize(
    ("old", "new"), [('"status": "solved"', '"status": 3'), ("[3, 1, ", "[3, 2, "), ("}}", "")]
)
def test_a_damaged_export_is_refused_whole(old, new, db, solve):
    first, *rest = solve("history", "export").out.splitlines()
    text = "\n".join([*rest, first.replace(old, new)])
    refused = solve("history", "import", "-", "--db", "a.db", stdin=text)
    assert (refused.code, "line 4" in refused.err) == (2, True)
    assert not unpuzzle.History("a.db").entries()


def overwrite(path, offset, content):
    with open(path, "r+b") as stream:
        stream.seek(offset)
        stream.write(content)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda db: query(db, "PRAGMA user_version = 99"), "upgrade"),
        (lambda db: query(db, "PRAGMA application_id = 0"), "not an Unpuzzle database"),
        (lambda db: db.write_text("a shopping list\n" * 99), "not an Unpuzzle database"),
        (lambda db: overwrite(db, 4096, b"\xff" * 4096), "damaged"),
        # SQLite will not write to a file with this in its header, even for the superuser.
        (lambda db: overwrite(db, 18, b"\x09"), "read-only"),
    ],
)
def test_an_unusable_file_is_left_untouched_and_the_answer_is_printed(spoil, cause, db, solve):
    spoil(db)
    before = db.read_bytes()
    finished = solve("pegs", "cross", "--save")
    assert (finished.code, "Solved" in finished.out, cause in finished.err) == (2, True, True)
    assert db.read_bytes() == before
    assert list(db.parent.iterdir()) == [db]


def test_a_tampered_solution_is_not_shown(db, solve):
    query(db, "UPDATE solutions SET solution = replace(solution, 'NS', 'EW')")
    finished = solve("history", "show", 1)
    assert (finished.code, finished.out, "damaged" in finished.err) == (2, "", True)


def writer(db, first, count, **settings):
    """Saves distinct puzzles: a straight track of each length."""
    rows = (f"{'1 ' * n}\n{'- ' * n}{n}" for n in range(first, first + count))
    command = [*COMMAND, "traintracks", *rows, "--engine", "dfs", "--save", "--db", db]
    settings = {"stdout": subprocess.DEVNULL} | settings
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **settings)


def test_eight_writers_at_once_lose_nothing(tmp_path):
    writers = [writer(tmp_path / "new.db", 1 + 10 * index, 15) for index in range(8)]
    assert [process.communicate()[1].count("saved") for process in writers] == [15] * 8
    assert len(unpuzzle.History(tmp_path / "new.db").entries()) == 85


@posix_only
def test_a_writer_killed_in_mid_save_loses_nothing_that_it_reported(db):
    for attempt in range(4):
        with writer(db, 1 + 50 * attempt, 50) as process:
            reported = process.stderr.readline()
            while process.poll() is None and not db.with_name("history.db-journal").exists():
                pass
            process.kill()
            reported += process.stderr.read()
        history = unpuzzle.History(db)
        assert {history.get(int(id)).status for id in re.findall(r"as (\d+)", reported)} == {
            "solved"
        }
        assert query(db, "PRAGMA integrity_check") == [("ok",)]


@posix_only
def test_a_full_disk_is_a_clear_error_and_the_answers_are_printed(db):
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (db.stat().st_size,) * 2)

    process = writer(db, 190, 8, preexec_fn=fill_the_disk, stdout=subprocess.PIPE)
    out, err = process.communicate()
    assert (process.returncode, out.count("Solved"), "disk is full" in err) == (2, 8, True)
    assert len(unpuzzle.History(db).entries()) == 4 + err.count("saved ")


def test_an_export_never_replaces_what_it_reads(db, solve, tmp_path):
    (tmp_path / "p").write_text("xx.")
    before = db.read_bytes()
    assert (
        solve("history", "export", "-o", db).code
        == solve("export", "pegs", "p", "-o", "p").code
        == 2
    )
    assert (db.read_bytes(), (tmp_path / "p").read_text()) == (before, "xx.")


OPEN_GRID = "? ? ? ?\nA . . . . ?\n. . . . ?\n. . . . ?\n. . . . B ?"


@pytest.mark.parametrize("cut_short_first", [False, True])
def test_a_save_never_takes_away_what_was_proved(cut_short_first, tmp_path):
    history, puzzle = unpuzzle.History(tmp_path / "db"), unpuzzle.parse("traintracks", OPEN_GRID)
    whole = unpuzzle.solve(puzzle, "dfs", all=True, unique=True)
    facts = {"unique": None, "solutions": 1, "complete": False}
    outcome = Outcome(Status.SOLVED, whole.solutions[:1], "time ran out", facts, Status.UNKNOWN)
    runs = [whole, replace(whole, outcome=outcome)]
    (id,) = {history.save(result) for result in runs[:: -1 if cut_short_first else 1]}
    saved = history.get(id)
    assert saved.facts == {"unique": False, "solutions": 184, "complete": True}
    assert (saved.reason, len(saved.solutions)) == (whole.reason, 184)


def test_a_proved_minimum_stays_proved(tmp_path):
    history = unpuzzle.History(tmp_path / "db")
    best = unpuzzle.solve(unpuzzle.parse("pegs", "cross"), fewest_moves=True)
    history.save(best)
    outcome = best.outcome._replace(facts={"minimal": False}, reason="?", verdict=Status.UNKNOWN)
    saved = history.get(history.save(replace(best, outcome=outcome)))
    assert (saved.facts, saved.reason) == (best.facts, best.reason)


@pytest.mark.parametrize("typed", ["évian", "ÉVIAN", "e\u0301vian", "strasse"])
def test_names_are_found_in_any_case(typed, solve):
    solve("pegs", "title: Évian Straße\ncross", "--save")
    assert len(solve("history", "list", "--name", typed, "--json").objects) == 1


def entries(solve, *keys):
    return [tuple(e[key] for key in keys) for e in solve("history", "list", "--json").objects]


@pytest.mark.parametrize("order", [1, -1])
def test_different_answers_about_one_puzzle_stay_apart(order, solve):
    problem = ["pegs", "triangle", "--vacate", "b3", "--finish", "a1", "--save", "--json"]
    questions = [[], ["--table"], ["--table", "--fewest-moves"]][::order]
    printed = [solve(*problem, *flags).objects for flags in questions]
    for flags in questions:
        solve(*problem, *flags)
    assert entries(solve, "status") == [("unsolvable",), ("solved",), ("solved",)][::order]
    assert [solve("history", "show", id, "--json").objects for id in (1, 2, 3)] == printed


def test_a_players_solution_is_kept_apart_from_the_solvers_in_an_old_database_too(db):
    history = unpuzzle.History(db)
    finders = ["player", "dfs", "player and solver", "solver", "player"]
    assert [history.save(replace(history.get(1), engine=by)) for by in finders] == [5, 1, 6, 1, 5]
    assert history.save(history.get(3)) == 3


def test_a_database_without_save_is_refused(solve):
    refused = solve("pegs", "cross", "--db", "mine.db")
    assert (refused.code, "add --save" in refused.err) == (2, True)
