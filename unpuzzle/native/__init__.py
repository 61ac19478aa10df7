"""Inner loops as machine code.

A kernel is a function over whole numbers and flat arrays that returns a whole number. Its
annotations say which arrays. Compiled, an array is a bare pointer, with no length and no checks.
The constants that it uses are numbers, each under a bare name.
"""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Annotated, Any, get_args

UInt8s = Annotated[Any, "uint8"]
UInt16s = Annotated[Any, "uint16"]
UInt32s = Annotated[Any, "uint32"]
Int32s = Annotated[Any, "int32"]
Int64s = Annotated[Any, "int64"]

Kernel = Callable[..., int]


def popcount(mask: int) -> int:
    """A kernel may call it. It is then one instruction, and counts a negative mask's 64 bits."""
    return mask.bit_count()


def element_types(kernel: Kernel) -> list[str | None]:
    """For each parameter. None stands for a plain number."""
    kinds = [kind for name, kind in kernel.__annotations__.items() if name != "return"]
    return [None if kind is int else get_args(kind)[1] for kind in kinds]


@cache
def is_available() -> bool:
    """It is not in a browser."""
    return find_spec("numba") is not None
