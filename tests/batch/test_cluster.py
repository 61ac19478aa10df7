"""A cluster that fails ends the command with what was finished, and one line."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.support import COMMAND, EXAMPLE, eventually, posix_only

pytest.importorskip("distributed", reason="the cluster extra is not installed")
pytestmark = posix_only


@pytest.fixture
def start(tmp_path):
    """Starts a scheduler or a worker on loopback. The scheduler cannot import the package."""
    (tmp_path / "unpuzzle.py").write_text("raise ImportError('No module named unpuzzle')")
    with ExitStack() as stack:

        def run(role, *flags, has_package=False):
            command = [sys.executable, "-P", "-m", f"distributed.cli.dask_{role}", *flags]
            command += ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", "address"]
            settings = os.environ | ({} if has_package else {"PYTHONPATH": str(tmp_path)})
            process = psutil.Popen(command, cwd=tmp_path, env=settings, stderr=subprocess.DEVNULL)
            stack.callback(process.wait)
            stack.callback(lambda: process.poll() is None and process.kill())
            return process

        yield run


@pytest.fixture
def scheduler(start, tmp_path):
    process, file = (
        start("scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"),
        tmp_path / "address",
    )
    eventually(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    return process, json.loads(file.read_text())["address"]


def with_worker(start, address, has_package):
    from distributed import Client

    worker = start("worker", "--no-nanny", "--nthreads", "1", has_package=has_package)
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(1)
    return worker


@pytest.mark.parametrize(
    ("verb", "victim", "blow", "cause"),
    [
        ("traintracks", "scheduler", "kill", "no longer answers"),
        ("compare traintracks --engines sat", "scheduler", "suspend", "no longer answers"),
        ("traintracks", "worker", "kill", "has no workers left"),
    ],
)
def test_a_lost_cluster_ends_the_run(verb, victim, blow, cause, start, scheduler, tmp_path):
    process, address = scheduler
    worker = with_worker(start, address, has_package=True)
    (tmp_path / "many").write_text(f"{EXAMPLE}\n" * 5_000)
    command = [*COMMAND, *verb.split(), tmp_path / "many", "--cluster", address, "--json"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(command, **streams) as client:
        first = client.stdout.readline()
        getattr(worker if victim == "worker" else process, blow)()
        out, err = client.communicate(timeout=120)
    *notes, error = err.decode().splitlines()
    assert (client.returncode, cause in error) == (3, True)
    assert [note.startswith("note: waiting") for note in notes] == [True] * (victim == "worker")
    assert {json.loads(line)["status"] for line in (first + out).splitlines()} == {"solved"}


def test_a_worker_without_the_package_is_named(start, scheduler, solve):
    with_worker(start, scheduler[1], has_package=False)
    finished = solve("traintracks", EXAMPLE, "--cluster", scheduler[1])
    assert finished.code == 3
    assert "a worker lacks a package (No module named unpuzzle)" in finished.err
