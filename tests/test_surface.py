from tests.support import FIXTURES
from tests.surface import surface


def test_the_public_surface_is_the_pinned_one():
    pinned, current = set((FIXTURES / "surface.txt").read_text().splitlines()), set(surface())
    assert not pinned - current, "programs rely on these, so they must stay"
    assert not current - pinned, "if these are meant to be public, pin them: see tests/surface.py"
