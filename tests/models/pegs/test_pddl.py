import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest


def planned():
    """Fast Downward's exit code. Its plan is in sas_plan."""
    package = find_spec("up_fast_downward") or pytest.skip("Fast Downward is not installed")
    driver = Path(package.origin).with_name("downward") / "fast-downward.py"
    search = ["--search", "eager_greedy([ff()])"]
    command = [sys.executable, driver, "domain.pddl", "problem.pddl", *search]
    return subprocess.run(command, capture_output=True).returncode


@pytest.mark.parametrize("puzzle", ["cross", "triangle", "triangle --finish any", "xx.x"])
def test_our_checker_accepts_fast_downwards_plan(puzzle, solve):
    solve("export", "pegs", *puzzle.split(), "--format", "pddl", "-o", "problem.pddl")
    assert planned() == 0
    assert solve("check", "pegs", puzzle.split()[0], "sas_plan", *puzzle.split()[1:]).code == 0


@pytest.mark.parametrize("puzzle", ["xx..x", "...", "xx.\ngoal:\n..."])
def test_fast_downward_proves_what_is_unsolvable(puzzle, solve):
    solve("export", "pegs", puzzle, "--format", "pddl", "-o", "problem.pddl")
    assert planned() in (10, 11)


def test_someone_elses_domain_is_left_alone(solve):
    Path("domain.pddl").write_text("(define (domain mine))")
    assert solve("export", "pegs", "cross", "--format", "pddl", "-o", "problem.pddl").code == 2
    assert [path.read_text() for path in Path().iterdir()] == ["(define (domain mine))"]
