"""Every example in the README and the manual is run."""

import re
import shlex
import shutil

import pytest

from tests.support import ROOT, SAMPLES

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def exit_code(command):
    """It is 0, unless the command's comment says "exits with N"."""
    said = re.search(r"\s#.*\bexits with (\d+)", command)
    return int(said[1]) if said else 0


def without_timings(text):
    lines = (line.rstrip() for line in text.strip().splitlines())
    return [re.sub(r"^(Solved|Unsolvable|Unknown) \(.*", r"\1", line) for line in lines]


@pytest.fixture(autouse=True)
def _beside_the_samples(solve, tmp_path, plugins_installed):
    shutil.copytree(SAMPLES, tmp_path / "puzzles")
    shutil.copytree(ROOT / "docs", tmp_path / "docs")


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "console")], ids=lambda p: p.name)
def test_commands_print_and_exit_as_is_shown(page, solve):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ solve (.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
            finished = solve(*shlex.split(command, comments=True))
            assert finished.code == exit_code(command), (command, finished.err)
            if shown.strip():
                assert without_timings(finished.out + finished.err) == without_timings(shown)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_hold(page):
    code = "\n".join(blocks(page, "python"))
    assert "assert " in code
    exec(compile(code, page.name, "exec"), {"__name__": "example"})


@pytest.mark.parametrize("page", PAGES, ids=lambda p: p.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


def test_the_rules_that_are_quoted_are_those_that_run():
    source = (ROOT / "examples/grids/slitherlink.py").read_text(encoding="utf-8")
    quotations = [block for page in PAGES for block in blocks(page, "py")]
    assert len(quotations) == 2
    assert all(block in source for block in quotations)
