"""No command loses a file, or leaves one where it was not asked to."""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import COMMAND, EXAMPLE, ROOT, posix_only
from unpuzzle.web.site.folder import SiteFolder

KEPT = {
    "p.cnf": EXAMPLE,
    "p.svg": EXAMPLE,
    "x-2.svg": EXAMPLE,
    "words": "arm\n",
    "folder/a.txt": EXAMPLE,
}


@pytest.mark.parametrize(
    "command",
    [
        "compare traintracks p.cnf --engines dfs --csv p.cnf",
        "compare traintracks folder --engines dfs --html folder/a.txt",
        "compare boggle arm/bes/nim --words words --csv ./words",
        "export boggle arm/bes/nim --word arm --words words -o words",
        "export traintracks p.cnf -o folder/../p.cnf",
        "traintracks p.cnf --unique --proof p.drat",
        "traintracks p.svg --picture p.svg",
        "traintracks p.cnf p.svg x-2.svg --picture x.svg",
        "generate boggle --words words --pdf words",
        "history export --db words -o words",
    ],
)
def test_no_output_overwrites_an_input(command, solve):
    Path("folder").mkdir()
    for name, text in KEPT.items():
        Path(name).write_text(text)
    finished = solve(*command.split())
    assert finished.code == 2
    assert "being read" in finished.err or "not an Unpuzzle database" in finished.err
    assert {name: Path(name).read_text() for name in KEPT} == KEPT
    assert not Path("p.drat").exists()


@pytest.mark.parametrize(
    "command",
    [
        f"compare traintracks {EXAMPLE} --engines dfs --csv same --html same",
        f"traintracks {EXAMPLE} --unique --picture same.svg --proof same.svg",
        f"traintracks {EXAMPLE} --save --db same.svg --picture same.svg",
    ],
)
def test_no_output_overwrites_another(command, solve):
    finished = solve(*command.split())
    assert finished.code == 2
    assert "cannot write same" in finished.err


@posix_only
@pytest.mark.parametrize("redirection", ["link -o p", "- -o p < p"])
def test_another_name_for_an_input_is_seen_through(redirection, tmp_path):
    (tmp_path / "p").write_text(EXAMPLE)
    os.link(tmp_path / "p", tmp_path / "link")
    script = f'"$@" export traintracks {redirection}'
    assert subprocess.run(["sh", "-c", script, "sh", *COMMAND], cwd=tmp_path).returncode == 2
    assert (tmp_path / "p").read_text() == EXAMPLE


def test_each_input_is_looked_at_once_however_many_outputs(solve, monkeypatch):
    names = [f"p{number}.txt" for number in range(30)]
    for name in names:
        Path(name).write_text("42-1420-2221-33SW")
    looks, stat = [], os.stat
    monkeypatch.setattr(os, "stat", lambda path, **k: looks.append(str(path)) or stat(path, **k))
    assert solve("traintracks", *names, "--engine", "dfs", "--picture", "out.svg").code == 0
    assert looks.count("p0.txt") < 15


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "gbk"])
def test_redirected_output_reads_back_in_any_code_page(encoding, solve, tmp_path):
    command = [*COMMAND, "convert", "boggle", "дом/кéт", "--to", "grid"]
    settings = os.environ | {"PYTHONIOENCODING": encoding}
    (tmp_path / "out").write_bytes(subprocess.check_output(command, env=settings))
    assert solve("convert", "boggle", "out", "--to", "line").out == "дом/кéт\n"


@posix_only
@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("traintracks - <&-", 2, "error: standard input: it is closed\n"),
        (f"check traintracks {EXAMPLE} - <&-", 2, "error: standard input: it is closed\n"),
        ("pegs cross >&-", 0, ""),
        ("pegs nonsense 2>&-", 2, ""),
        ("pegs cross --jobs 2 <&- >&- 2>&-", 0, ""),
    ],
)
def test_a_closed_stream_gives_no_traceback(arguments, code, message):
    command = ["sh", "-c", f'"$@" {arguments}', "sh", *COMMAND]
    finished = subprocess.run(command, capture_output=True, text=True)
    assert (finished.returncode, finished.stderr) == (code, message)


@pytest.mark.parametrize("digits", [500, 4300, 5000])
def test_a_huge_number_is_refused(digits, solve):
    finished = solve("traintracks", f'{{"cols": [{"9" * digits}], "rows": [1]}}')
    assert (finished.code, "huge number" in finished.err) == (2, True)


EVERY_VERB = [
    f"traintracks {EXAMPLE} --unique --proof p.drat --picture p.png --save",
    "traintracks photo.jpg --picture onto.png",
    "pegs cross --fewest-moves --jobs 2",
    "boggle arm/bes/nim arm/bes/nit --score-only",
    "check boggle arm/bes/nim arm",
    "compare pegs cross --engines dfs,sat:lingeling --html report.html",
    "convert pegs cross --to json",
    "export pegs cross -o p.cnf",
    "decode p.cnf p.drat",
    "generate traintracks --size 5 --pdf book.pdf",
    "grade pegs cross",
    "hint pegs cross",
    "history list",
    "read photo.jpg",
]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs strace")
def test_no_command_writes_elsewhere_or_opens_a_connection(tmp_path):
    strace = shutil.which("strace") or pytest.skip("strace is not installed")
    home, work, temporary = folders = [tmp_path / name for name in ("home", "work", "tmp")]
    for folder in folders:
        folder.mkdir()
    shutil.copy(ROOT / "docs/pictures/photo.jpg", work)
    settings = {"HOME": str(home), "TMPDIR": str(temporary), "PATH": os.environ["PATH"]}
    log = tmp_path / "calls"
    watched = [strace, "-f", "--seccomp-bpf", "-e", "trace=connect,sendto", "-A", "-o", log]
    for command in EVERY_VERB:
        arguments = [*watched, *COMMAND, *command.split()]
        finished = subprocess.run(arguments, cwd=work, env=settings, capture_output=True)
        assert finished.returncode == 2 * command.startswith("decode"), finished.stderr
    assert "AF_INET" not in log.read_text()
    ours = home / ".cache/unpuzzle", home / ".local/share/unpuzzle"
    assert all(folder.is_dir() for folder in ours)
    strays = [
        path
        for path in [*home.rglob("*"), *temporary.rglob("*")]
        if not any(path.is_relative_to(own) or own.is_relative_to(path) for own in ours)
    ]
    assert not strays


UNSOLVABLE = "54-14134544-54234341-47NS.53NE"


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "unnamed"),
    [
        (f"traintracks {UNSOLVABLE} --proof a.drat", "a.cnf"),
        (f"traintracks {UNSOLVABLE} --proof a.cnf", "a.drat"),
        (f"traintracks {UNSOLVABLE} {UNSOLVABLE} --proof a.drat", "a-2.drat"),
        (f"traintracks {UNSOLVABLE} {UNSOLVABLE} --proof a.drat", "a-1.cnf"),
        ("pegs xx. .xx --picture a.svg", "a-2.svg"),
        ("export pegs cross -o ./", "index.csv"),
        ("export pegs triangle cross -o ./", "cross.cnf"),
        ("export pegs cross --format pddl -o ./", "domain.pddl"),
    ],
)
def test_a_file_that_nobody_named_is_left_alone(command, unnamed, solve):
    Path(unnamed).write_text("mine")
    refused = solve(*command.split())
    assert (refused.code, f"{unnamed}: it holds something else" in refused.err) == (2, True)
    assert Path(unnamed).read_text() == "mine"
    Path(unnamed).unlink()
    assert solve(*command.split()).code < 2
    before = contents()
    assert Path(unnamed) in before
    assert solve(*command.split()).code < 2
    assert contents() == before


def test_a_proof_replaces_an_earlier_proof_but_no_export(solve):
    assert solve("traintracks", UNSOLVABLE, "--proof", "a.drat").code == 1
    assert solve("traintracks", EXAMPLE, "--unique", "--proof", "a.drat").code == 0
    assert solve("traintracks", EXAMPLE, "--unique", "--proof", "a.proof").code == 2
    solve("export", "pegs", "cross", "-o", "a.cnf")
    before = contents()
    assert solve("traintracks", UNSOLVABLE, "--proof", "a.drat").code == 2
    assert contents() == before


def test_the_index_keeps_the_rows_of_every_export(solve):
    Path("cross.cnf").write_text("mine")
    for puzzles in ["title: =a, b\nxx."], ["triangle", "cross"], ["title: c\n.xx", "triangle"]:
        solve("export", "pegs", *puzzles, "-o", "./")
    with open("index.csv", newline="") as index:
        rows = [(row["file"], row["name"]) for row in csv.DictReader(index)]
    assert rows == [("a-b.cnf", "'=a, b"), ("triangle.cnf", "triangle"), ("c.cnf", "c")]


@pytest.mark.parametrize(
    ("old", "new"), [(b"bytes", b"bytes,note"), (b"\ncross", b"\nx,cross"), (b"ss,", b"\xdf,")]
)
def test_an_index_that_the_user_added_to_is_left_alone(old, new, solve):
    solve("export", "pegs", "cross", "-o", "./")
    Path("index.csv").write_bytes(Path("index.csv").read_bytes().replace(old, new))
    before = contents()
    assert solve("export", "pegs", "triangle", "-o", "./").code == 2
    assert contents() == before


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("export pegs cross -o a.cnf", "a.cnf"),
        ("export pegs cross -o ./", "index.csv"),
        ("pegs xx. --picture a.svg", "a.svg"),
        (f"traintracks {UNSOLVABLE} --proof a.drat", "a.drat"),
        ("compare pegs xx. --engines dfs --csv a.csv", "a.csv"),
        ("booklet pegs xx. -o a.pdf", "a.pdf"),
        ("generate traintracks --pdf a.pdf", "a.pdf"),
        ("history export -o a.jsonl", "a.jsonl"),
        ("history delete 1", "history.db"),
        ("pegs .xx --save", "history.db"),
    ],
)
def test_a_write_protected_file_stays_even_for_root(command, file, solve):
    solve("pegs", "xx.", "--save")
    Path(file).touch()
    Path(file).chmod(0o444)
    before = contents()
    refused = solve(*command.split())
    assert (refused.code, "write-protected" in refused.err) == (2, True)
    assert contents() == before


@pytest.mark.parametrize("flags", [["--db", "typo.db"], ["--db", "empty.db"], []])
def test_a_backup_is_not_emptied_by_an_export_of_nothing(flags, solve):
    Path("backup.jsonl").write_text("mine")
    Path("empty.db").touch()
    before = contents()
    refused = solve("history", "export", *flags, "-o", "backup.jsonl")
    assert (refused.code, (flags or ["history.db"])[-1] in refused.err) == (2, True)
    assert contents() == before


@pytest.mark.parametrize("verb", ["list", "export", "show 1", "replay 1", "delete 1"])
def test_a_mistyped_database_is_not_taken_for_an_empty_one(verb, solve):
    refused = solve("history", *verb.split(), "--db", "typo.db")
    assert (refused.code, "no database typo.db" in refused.err) == (2, True)


KILLED_BUILD = """
import os, pathlib, sys
from unpuzzle.web.site.folder import SiteFolder
left = iter(range(int(sys.argv[1]), -1, -1))
os.fsync = lambda file: next(left) or os._exit(9)
SiteFolder(pathlib.Path()).replace({"index.html": b"1", "a/x.js": b"1"}, ["a/x.js"])
"""


@pytest.mark.parametrize("files_written", range(4))
def test_a_site_is_rid_of_what_a_killed_build_left(files_written, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    assert subprocess.run([sys.executable, "-c", KILLED_BUILD, str(files_written)]).returncode == 9
    SiteFolder(Path()).replace({"index.html": b"2"}, [])
    assert sorted(map(str, Path().rglob("*"))) == ["index.html", "unpuzzle-site.json"]


def test_a_site_with_a_write_protected_file_is_refused_before_it_is_built(solve):
    SiteFolder(Path()).replace({"index.html": b"1"}, [])
    Path("index.html").chmod(0o444)
    assert "index.html: it is write-protected" in solve("site", ".").err
