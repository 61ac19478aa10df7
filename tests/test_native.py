import inspect
import re

import numpy as np
import pytest

from unpuzzle.models.boggle.engines import batch_kernel, kernel
from unpuzzle.models.pegs.engines import kernel as peg_kernel
from unpuzzle.native import Int64s, popcount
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
