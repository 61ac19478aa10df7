"""However a command is ended, it takes its programs and temporary files with it."""

import os
import signal
import subprocess

import psutil
import pytest

from tests.support import COMMAND, EXAMPLE, eventually, fake_solver, posix_only


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@posix_only
@pytest.mark.parametrize(
    ("ending", "jobs"), [("SIGTERM", "1"), ("SIGHUP", "1"), ("SIGTERM", "2"), ("SIGKILL", "2")]
)
def test_an_outside_solver_and_its_files_go_too(ending, jobs, tmp_path):
    (temporary := tmp_path / "tmp").mkdir()
    solver = fake_solver(tmp_path, "sleep 600; echo")
    command = [*COMMAND, "traintracks", EXAMPLE, "--solver", solver, "--jobs", jobs]
    settings = os.environ | {"TMPDIR": str(temporary)}
    with psutil.Popen(command, env=settings, stderr=subprocess.PIPE) as process:
        eventually(lambda: "sleep" in [child.name() for child in process.children(recursive=True)])
        family = process.children(recursive=True)
        process.send_signal(number := getattr(signal, ending))
        assert process.stderr.read() == b""
        assert process.wait() in (128 + number, -signal.SIGKILL)
    eventually(lambda: all(map(is_gone, family)))
    assert not list(temporary.iterdir())
