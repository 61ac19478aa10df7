import io
import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from unpuzzle import cli

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=80)
settings.load_profile("seeded")


class Finished(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("UNPUZZLE_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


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
