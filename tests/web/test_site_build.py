"""`solve site` says why it fails, and harms no folder."""

import os
import re
import shutil

import pytest

from tests.support import program
from unpuzzle.base.errors import OutputError
from unpuzzle.web.site import parts
from unpuzzle.web.site.folder import SiteFolder
from unpuzzle.web.site.packs import files_in


def test_a_folder_that_holds_something_else_is_refused(solve, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    for folder in ".", "thesis.tex":
        assert solve("site", folder).code == 2
    assert "holds something else, such as thesis.tex" in solve("site", ".").err
    assert files_in(tmp_path) == {"thesis.tex": b"mine"}


@pytest.mark.parametrize(
    ("npm", "cause"),
    [
        ("echo 'npm error no such host' >&2; exit 1", "cannot fetch pyodide .*no such host"),
        ('echo other > "${4#*=}/pyodide.tgz"', "wrong SHA-256"),
    ],
)
def test_a_failed_build_says_why_and_leaves_the_site_whole(
    npm, cause, solve, tmp_path, monkeypatch
):
    program("node")
    SiteFolder(site := tmp_path / "site").replace({"index.html": b"old"}, [])
    before = files_in(site)
    (tmp_path / "npm").write_text(f"#!/bin/sh\n{npm}\n")
    (tmp_path / "npm").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    finished = solve("site", site)
    assert (finished.code, files_in(site)) == (2, before)
    assert re.search(cause, finished.err, re.S)


def test_without_node_it_says_what_to_install(solve, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    assert "Node.js" in solve("site", "public").err
    assert not os.path.exists("public")


def test_a_new_build_replaces_only_the_old_one_and_only_when_it_is_whole(tmp_path):
    SiteFolder(tmp_path).replace({"index.html": b"1", "a/x.js": b"1"}, ["a/x.js"])
    (tmp_path / "CNAME").write_text("mine")
    before = files_in(tmp_path)
    with pytest.raises(OutputError):
        SiteFolder(tmp_path).replace(
            {"index.html": b"2", "b/x": b"2", "CNAME/x": b"2"}, ["b/x", "CNAME/x"]
        )
    assert files_in(tmp_path) == before
    SiteFolder(tmp_path).replace({"index.html": b"2", "b/x.js": b"2"}, ["b/x.js"])
    assert sorted(os.listdir(tmp_path)) == ["CNAME", "b", "index.html", "unpuzzle-site.json"]


def test_every_part_has_its_licence(built_site):
    (licences,) = built_site.glob("licences-*.txt")
    sections = re.split(r"\n\n(?=\S+ \S+\n=+\n\n)", licences.read_text(encoding="utf-8"))
    for part in parts.PYODIDE, *parts.LIBRARIES:
        assert len(next(text for text in sections if text.startswith(str(part)))) > 600
    assert "Sindre Sorhus" in sections[0]
