"""What tests in several folders need."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from pysat.solvers import Solver

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "puzzles"
FIXTURES = ROOT / "tests" / "fixtures"
DATA = ROOT.parent / "shared" / "data"
COMMAND = [sys.executable, "-m", "unpuzzle"]
EXAMPLE = "54-14134544-54234341-48EW.53NE"

posix_only = pytest.mark.skipif(os.name != "posix", reason="it needs POSIX signals or terminals")


def reference(name):
    """A parameter for each record of a reference file, or one that skips."""
    path = DATA / name
    if not path.exists():
        return [pytest.param(None, marks=pytest.mark.skip(reason=f"{name} is not at hand"))]
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [pytest.param(record, id=record["id"]) for record in records]


def at_hand(name):
    return DATA / name if (DATA / name).exists() else pytest.skip(f"{name} is not at hand")


def typefaces():
    """Those in which `benchmarks.pictures.boards` letters its tiles."""
    if not Path("/usr/share/fonts/opentype/urw-base35").exists():
        pytest.skip("fonts-urw-base35 is not installed")


def program(name):
    return shutil.which(name) or pytest.skip(f"{name} is not installed")


def fake_solver(folder, script):
    """A shell script in the place of a DIMACS solver."""
    (folder / "solver").write_text(f"#!/bin/sh\n{script}\n")
    (folder / "solver").chmod(0o755)
    return str(folder / "solver")


def projected_models(cnf):
    """Every model of a formula, each once as far as its named variables go."""
    with Solver(name="glucose4", bootstrap_with=cnf.clauses) as solver:
        while solver.solve():
            true = set(solver.get_model())
            yield true
            solver.add_clause([-v if v in true else v for v in cnf.names.values()])


def interrupted(*arguments, after=3.0):
    """Starts a command that cannot finish soon, and presses Ctrl-C as a terminal would."""
    process = subprocess.Popen(
        [*COMMAND, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    )
    try:
        time.sleep(after)
        os.killpg(process.pid, signal.SIGINT)
        # The pipes close only when every process that the command started has ended too.
        out, err = process.communicate(timeout=30)
    finally:
        process.kill()
    return process.returncode, out, err


def on_a_terminal(*arguments, **environment):
    """Everything that the command writes to a pseudo-terminal."""
    import pty

    ours, theirs = pty.openpty()
    settings = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, env=settings):
        os.close(theirs)
        written = b""
        try:
            while chunk := os.read(ours, 65536):
                written += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    os.close(ours)
    return written.decode()


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return outcome
