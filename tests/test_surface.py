import subprocess
import sys

from tests.support import FIXTURES, ROOT


def test_the_public_surface_is_the_pinned_one():
    # In a process of its own, since the commands remember the kinds that other tests install.
    printed = subprocess.check_output([sys.executable, "-m", "tests.surface"], cwd=ROOT, text=True)
    pinned, current = (
        {*text.splitlines()} for text in ((FIXTURES / "surface.txt").read_text(), printed)
    )
    lost, new = sorted(pinned - current), sorted(current - pinned)
    assert not lost, "programs rely on these, so they must stay"
    assert not new, "if these are meant to be public, pin them: see tests/surface.py"
