"""What only the static site does: no server, no network, and builds that replace each other."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.site import hosting
from benchmarks.sparse_tracks import sparse_puzzle
from tests.support import EXAMPLE
from tests.web.gestures import (
    downloaded,
    enter,
    marks,
    press,
    says,
    spot,
    status,
    tap,
)
from unpuzzle import convert
from unpuzzle.web.site import build, packs


@pytest.fixture
def backend():
    return "site"


def hint_comes(page):
    press(page, "Hint")
    expect(page.get_by_role("button", name="Why?")).to_be_visible()


def test_the_board_is_played_while_the_solver_loads_in_view(page):
    page.context.route("**/*.wasm", lambda route: None)
    page.goto("./")
    page.get_by_role("link", name="Nonogram").click()
    tap(page, (0, 0))
    page.reload()
    assert marks(page, "nonogram") == {"shaded,0,0": True}
    page.goto("./#pegs")
    tap(page, (1, 3))
    expect(spot(page, (1, 3))).to_have_accessible_name(says("picked up"))
    page.goto("./#boggle")
    enter(page, "tale")
    expect(page.get_by_role("list", name="Words found")).to_have_text("tale…")
    expect(status(page, "Activity")).to_have_text("Loading the solver…")


def test_it_loads_only_what_is_used_and_reloads_with_the_network_gone(visitor, built_site):
    with hosting(built_site) as host:
        page = visitor(host.root)
        page.goto("./#traintracks")
        hint_comes(page)
        tap(page, (7, 0))
        expect(status(page, "Offline use")).to_contain_text("What you have used works offline")
        assert not [file for file in host.sent if file.name.startswith(("numpy", "boggle"))]
        page.get_by_role("button", name="Keep the rest too").click()
        expect(status(page, "Offline use")).to_have_text("Everything works offline.")
    page.context.set_offline(True)
    page.reload()
    assert marks(page)["track,7,0"] is False
    hint_comes(page)
    page.goto("./#boggle")
    enter(page, "tale")
    expect(status(page)).to_contain_text("“tale” scores")
    session = page.context.new_cdp_session(page)
    assert not session.send("Page.getAppManifest")["errors"]


def test_a_new_build_replaces_the_old_and_keeps_the_game(
    visitor, built_site, site_cache, tmp_path, monkeypatch
):
    site = shutil.copytree(built_site, tmp_path / "site")
    pages = shutil.copytree(build._PAGES, tmp_path / "pages")
    with (pages / "page.css").open("a") as sheet:
        sheet.write(".brand { opacity: 0.5; }")
    monkeypatch.setattr(build, "_PAGES", pages)
    monkeypatch.setenv("UNPUZZLE_CACHE", str(site_cache))
    (old,) = site.glob("app-*")
    with hosting(site) as host:
        page = visitor(host.root)
        page.goto("./#traintracks")
        tap(page, (7, 0))
        expect(status(page, "Offline use")).to_contain_text("works offline")
        build.build(site, lambda step: None)
        host.sent.clear()
        page.reload()
        expect(page.locator(".brand")).to_have_css("opacity", "0.5")
        assert marks(page)["track,7,0"] is False
        hint_comes(page)
        assert not [file for file in host.sent if file.suffix == ".wasm"]
    held = (
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(r => r.url)"
    )
    assert not old.exists()
    assert old.name not in "".join(page.evaluate(held))
    assert sum(map(len, packs.files_in(site).values())) < 30e6


def test_a_long_job_gives_way_to_another_and_can_be_stopped(page):
    page.goto("./#traintracks?puzzle=" + convert(sparse_puzzle(45, 0), "json"))
    press(page, "Reveal")
    expect(status(page, "Activity")).to_have_text("Working…")
    press(page, "Share")
    expect(page.get_by_label("Link to this puzzle")).to_be_visible()
    expect(status(page)).to_contain_text("Solving…")
    press(page, "Stop")
    expect(status(page)).to_contain_text("Stopped")
    page.goto(f"./#traintracks?puzzle={EXAMPLE}")
    hint_comes(page)
    assert len(page.workers) == 1


def test_no_tab_offers_photos(page):
    for kind in "traintracks", "boggle":
        page.goto(f"./#{kind}/photo")
        expect(page.get_by_role("button", name="Hint", exact=True)).to_be_visible()
        expect(page.get_by_role("link", name="Photo")).to_have_count(0)


@pytest.mark.parametrize("backend", ["server", "site"])
def test_saved_results_are_exchanged_with_the_command(page, solve, tmp_path):
    solve("pegs", "triangle", "--symmetries", "--save")
    solve("history", "export", "-o", "out.jsonl")
    page.goto("./#saved")
    for outcome in "Imported 1 result.", "Imported 0 results. 1 was here already.":
        page.get_by_label("Import results").set_input_files(tmp_path / "out.jsonl")
        expect(status(page, "Export and import")).to_contain_text(outcome)
    page.goto("./#traintracks/play")
    press(page, "Save solution")
    press(page, "Save the solver's solution")
    page.get_by_role("link", name="Replay it").click()
    page.reload()
    (tmp_path / "in.jsonl").write_bytes(downloaded(page, "Export"))
    assert solve("history", "import", "in.jsonl", "--db", "other.db").code == 0
    entries = solve("history", "list", "--json", "--db", "other.db").objects
    assert {("triangle", 2), ("Train Tracks sample", 1)} <= {
        (e["name"], e["solutions"]) for e in entries
    }
    assert json.loads((tmp_path / "out.jsonl").read_text())["result"]["record"]["saved_at"] in [
        entry["saved_at"] for entry in entries
    ]
