import socket
import ssl

import httpx
import pytest

from tests.support import EXAMPLE
from tests.web.serving import serving
from unpuzzle.web.intake import MAX_REQUEST_BYTES


def test_it_listens_on_loopback_only(server):
    sockets = server.process.net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test"},
        {"Host": "localhost.example.test"},
        {"Host": "example.test@localhost"},
        {"Origin": "http://example.test"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(api, headers):
    refused = api.post("traintracks/solve", json={"puzzle": EXAMPLE}, headers=headers)
    assert refused.status_code == 403
    assert next(iter(headers)) in refused.json()["reason"]


def test_pages_come_under_a_strict_policy(api, server):
    policy = api.get(server.root).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("announced", [True, False])
def test_an_oversized_request_is_refused(api, announced):
    content = b" " * (MAX_REQUEST_BYTES + 1)
    refused = api.post("pegs/solve", content=content if announced else iter([content]))
    assert refused.status_code == 413
    assert "30 MB" in refused.json()["reason"]


def test_beyond_loopback_it_needs_its_token_and_tls_has_a_certificate(tmp_path):
    with serving(tmp_path, "--host", "0.0.0.0", "--tls") as server:
        url = httpx.URL(server.url).copy_with(host="127.0.0.1")
        kinds, token = url.join("/api/v1/kinds"), url.params["token"]
        trust = ssl.create_default_context(cafile=next(tmp_path.rglob("certificate.pem")))
        with httpx.Client(verify=trust, trust_env=False) as client:
            assert client.get(kinds).status_code == 401
            assert client.get(url.copy_set_param("token", "guess")).status_code == 401
            assert client.get(kinds, headers={"Authorization": f"Bearer {token}"}).is_success
            assert "token" not in str(client.get(url, follow_redirects=True).url)
            assert client.get(kinds).is_success
    assert "█" in (tmp_path / "server.log").read_text(encoding="utf-8")


def test_a_port_in_use_is_named(solve):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        finished = solve("serve", "--port", taken.getsockname()[1], "--no-browser")
    assert finished.code == 2
    assert "is in use" in finished.err
