import gc
import io
import json
import os
import shutil
import signal
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from tests.support import FIXTURES
from unpuzzle import cli
from unpuzzle.core.own import OWN_KINDS
from unpuzzle.models import registry
from unpuzzle.models.files import kinds_in

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")
# As in the command. Further threads would only spin, on cores that other tests need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    gc.freeze()  # Or every full collection would go through all the libraries that tests import.


class Finished(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session")
def run_folder(tmp_path_factory, worker_id):
    """Shared by the processes of a test run, for what takes a while to make."""
    base = tmp_path_factory.getbasetemp()
    return base if worker_id == "master" else base.parent


@pytest.fixture(scope="session", autouse=True)
def _private_cache(run_folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNPUZZLE_CACHE", str(run_folder / "cache"))
        yield


@pytest.fixture(scope="session", autouse=True)
def _signals_are_heard():
    """Background jobs ignore Ctrl-C and nohup a hang-up, and commands under test inherit that."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def _no_kind_outlasts_its_test(monkeypatch):
    monkeypatch.setenv(registry.FILES, "")
    before = dict(OWN_KINDS)
    yield
    OWN_KINDS.clear()
    OWN_KINDS.update(before)
    kinds_in.cache_clear()


@pytest.fixture
def plugins_installed(monkeypatch, tmp_path_factory):
    """The plug-ins of the first release's manual, with the metadata that pip would write."""
    site = tmp_path_factory.mktemp("site")
    (metadata := site / "plugins-1.0.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: plugins\nVersion: 1.0\n")
    modules = [Path(shutil.copy(path, site)).stem for path in (FIXTURES / "plugins").glob("*.py")]
    points = "".join(f"{name} = {name}:KIND\n" for name in modules)
    (metadata / "entry_points.txt").write_text(f"[unpuzzle.kinds]\n{points}")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)
    registry._installed.cache_clear()
    yield
    registry._installed.cache_clear()


@pytest.fixture
def solve(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("UNPUZZLE_DB", str(tmp_path / "history.db"))

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["solve", *map(str, arguments)])
        piped = io.BufferedReader(io.BytesIO(stdin.encode()))
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
        with pytest.raises(SystemExit) as stopped:
            cli.main()
        return Finished(stopped.value.code, *capsys.readouterr())

    return run
