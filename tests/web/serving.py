"""A real `solve serve` for tests to talk to."""

import os
import subprocess
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

import psutil

from tests.support import COMMAND


class Server(NamedTuple):
    url: str
    process: psutil.Popen

    @property
    def root(self):
        return self.url.partition("?")[0]

    @property
    def port(self):
        return urlsplit(self.url).port

    @property
    def token(self):
        return parse_qs(urlsplit(self.url).query)["token"][0]

    @property
    def authorization(self):
        return {"Authorization": f"Bearer {self.token}"}

    def workers(self):
        return {child for child in self.process.children() if child.status() != "zombie"}


@contextmanager
def serving(folder, *flags, port=0, browser=None):
    """Fails if the server logs a traceback, or leaves a worker behind."""
    log = folder / "server.log"
    settings = {"UNPUZZLE_DB": str(folder / "web.db"), "XDG_DATA_HOME": str(folder)}
    if browser:
        settings["BROWSER"] = str(browser)
    else:
        flags += ("--no-browser",)
    with log.open("w") as errors:
        process = psutil.Popen(
            [*COMMAND, "serve", "--port", str(port), *flags],
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            cwd=folder,
            env=os.environ | settings,
        )
    with process:
        try:
            server = Server(process.stdout.readline().strip(), process)
            assert server.url, log.read_text()
            yield server
            workers = server.workers()
        finally:
            process.terminate()
    assert not psutil.wait_procs(workers, timeout=10)[1]
    assert "Traceback" not in log.read_text()
