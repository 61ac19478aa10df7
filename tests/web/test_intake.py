"""Requests that are large, slow or absurd cost the server little."""

import socket
from contextlib import ExitStack, suppress

import httpx
import pytest

from tests.support import EXAMPLE

MEGABYTE = 2**20
JSON = {"Content-Type": "application/json"}


def test_stalled_requests_hold_little_memory_and_are_closed(server, api):
    url, before = httpx.URL(server.root), server.process.memory_info().rss
    head = (
        f"POST /api/v1/pegs/solve HTTP/1.1\r\nHost: {url.netloc.decode()}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {25 * MEGABYTE}\r\n\r\n"
    ).encode()
    with ExitStack() as stack:
        stalled = []
        for sent in [head + b" " * 20 * MEGABYTE] * 25 + [head, head[:40], b""]:
            stalled.append(stack.enter_context(socket.create_connection((url.host, url.port), 60)))
            stalled[-1].sendall(sent)
        assert server.process.memory_info().rss - before < 300 * MEGABYTE
        assert api.post("traintracks/solve", json={"puzzle": EXAMPLE}).is_success
        for connection in stalled:
            with suppress(ConnectionResetError):
                answer = connection.makefile("rb").read()  # It ends when the server closes.
                assert answer[9:12] in (b"408", b"429", b"")


def test_a_large_body_is_parsed_in_a_worker(server, api):
    spent = sum(server.process.cpu_times()[:2])
    workers = {worker: sum(worker.cpu_times()[:2]) for worker in server.workers()}
    refused = api.post("pegs/solve", content=b"[" + b"[]," * 5_000_000 + b"[]]", headers=JSON)
    assert refused.json()["reason"].startswith("the request must be a JSON object")
    theirs = sum(sum(worker.cpu_times()[:2]) - before for worker, before in workers.items())
    assert sum(server.process.cpu_times()[:2]) - spent < theirs


@pytest.mark.parametrize(
    "body", ['{"puzzle": {"cols": [N], "rows": [1]}}', '{"puzzle": "{\\"cols\\": [N]}"}']
)
def test_a_huge_number_is_refused_in_json(body, api):
    refused = api.post("traintracks/solve", content=body.replace("N", "9" * 4300), headers=JSON)
    assert (refused.status_code, "huge number" in refused.json()["reason"]) == (400, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_page_gets_a_files_lines_from_the_one_reader(encoding, api):
    answer = api.post("lines", content="café\r\nthé\r\n".encode(encoding))
    assert answer.json() == {"lines": ["café", "thé"]}
