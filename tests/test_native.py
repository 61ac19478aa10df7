import inspect
import re

import numpy as np
import pytest

from unpuzzle.models.boggle.engines import batch_kernel, kernel
from unpuzzle.models.pegs.engines import kernel as peg_kernel
from unpuzzle.native import Int64s, loader, popcount
from unpuzzle.native.compiler import translated
from unpuzzle.native.loader import compiled

KERNELS = [
    function
    for module in (kernel, batch_kernel, peg_kernel)
    for _, function in inspect.getmembers(module, inspect.isfunction)
    if function.__module__ == module.__name__
]


@pytest.mark.parametrize("function", KERNELS)
def test_a_kernel_needs_no_numba_to_run(function):
    """Otherwise it could not be kept, and every run would compile it."""
    assert not re.findall(r"^declare [^@]*@(?!llvm\.)\S+", translated(function)[0], re.M)


def bits_in(masks: Int64s, count: int) -> int:
    total = 0
    for index in range(count):
        total += popcount(masks[index])
    return total


def test_a_kernel_takes_only_the_arrays_that_it_declares():
    assert compiled(bits_in)(np.array([7, 1 << 40, -1]), 3) == 3 + 1 + 64
    for wrong in np.zeros(3, np.int32), np.zeros(6, np.int64)[::2]:
        with pytest.raises(Exception, match="array must"):
            compiled(bits_in)(wrong, 3)


STEP = 1


def stepped(number: int) -> int:
    def step() -> int:
        return STEP

    return number + step()


def test_kept_code_is_not_used_once_a_constant_has_changed(monkeypatch):
    """As when it is imported from a file that was edited."""
    load = loader._compiled.__wrapped__
    assert load(stepped)(10) == 11
    monkeypatch.setitem(globals(), "STEP", 5)
    assert load(stepped)(10) == 15


@pytest.mark.parametrize("function", KERNELS)
def test_a_kernel_uses_only_globals_that_its_fingerprint_covers(function):
    names = set(loader._names_in(function.__code__)) & function.__globals__.keys()
    values = [function.__globals__[name] for name in names]
    assert [value for value in values if not isinstance(value, int) and value is not popcount] == []


def test_ctrl_c_while_the_arrays_are_checked_is_still_ctrl_c():
    class Interrupted(np.ndarray):
        @property
        def flags(self):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compiled(bits_in)(np.zeros(3, np.int64).view(Interrupted), 3)
