import socket
import ssl
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import httpx
import pytest
from playwright.sync_api import expect

from tests.support import EXAMPLE, eventually, posix_only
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


@pytest.mark.parametrize("offered", [{}, {"Authorization": "Bearer guess"}], ids=str)
def test_on_loopback_saved_results_need_the_token_and_solving_does_not(api, offered):
    id = api.post("traintracks/save", json={"puzzle": EXAMPLE}).json()["id"]
    before = api.get("history/export").text
    routes = [
        (method, path.removeprefix("/api/v1/").format(id=id, kind="pegs"))
        for path, methods in api.get("openapi.json").json()["paths"].items()
        for method in methods
        if "history" in path or path.endswith("/save")
    ]
    assert {("delete", f"history/{id}"), ("get", "history"), ("post", "pegs/save")} < {*routes}
    with httpx.Client(base_url=api.base_url, headers=offered, trust_env=False) as stranger:
        for method, path in [*routes, ("get", "%68istory"), ("get", "history/")]:
            assert stranger.request(method, path, json={"puzzle": "cross"}).status_code == 401
        assert stranger.post("pegs/solve", json={"puzzle": "cross"}, timeout=120).is_success
    assert api.get("history/export").text == before


@posix_only
def test_the_opened_browser_gets_the_token_from_a_private_file(browser, tmp_path):
    (opener := tmp_path / "browser").write_text('#!/bin/sh\necho "$@" > arguments\n')
    opener.chmod(0o755)
    (told := tmp_path / "arguments").touch()
    with serving(tmp_path, browser=opener) as server, browser.new_page() as page:
        address = eventually(told.read_text).strip()
        file = Path(url2pathname(urlsplit(address).path))
        assert server.token not in address
        assert not file.parent.stat().st_mode & 0o077
        page.goto(address, wait_until="commit")
        page.get_by_role("link", name="Saved").click()
        expect(page.get_by_text("Nothing is saved yet")).to_be_visible()
        assert server.token not in page.url
    assert not file.parent.exists()


@pytest.mark.parametrize(
    ("flags", "scheme", "note"),
    [
        (["--tls"], "https", "only this machine can connect"),
        (["--host", "0.0.0.0", "--no-tls"], "http", "can read the token"),
    ],
)
def test_https_may_be_chosen_either_way(flags, scheme, note, tmp_path):
    with serving(tmp_path, *flags) as server:
        url = httpx.URL(server.url).copy_with(host="127.0.0.1")
        trust = ssl.create_default_context(cafile=next(tmp_path.rglob("certificate.pem"), None))
        assert (url.scheme, httpx.get(url, verify=trust, trust_env=False).status_code) == (
            scheme,
            303,
        )
    assert note in (tmp_path / "server.log").read_text(encoding="utf-8")


def test_beyond_loopback_it_serves_https_and_everything_needs_the_token(tmp_path):
    with serving(tmp_path, "--host", "0.0.0.0") as server:
        assert server.url.startswith("https://")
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
