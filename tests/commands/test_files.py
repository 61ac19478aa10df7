"""No command loses a file, or leaves one where it was not asked to."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import COMMAND, EXAMPLE, ROOT, posix_only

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
