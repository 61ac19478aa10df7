"""A kernel as LLVM's intermediate code, by numba."""

from typing import Any

from numba import cfunc, types
from numba.extending import intrinsic, overload

from unpuzzle.native import Kernel, element_types, popcount


@intrinsic
def _count_bits(context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


overload(popcount, strict=False)(lambda mask: lambda mask: _count_bits(mask))  # type: ignore[call-arg]


def translated(kernel: Kernel) -> tuple[str, str]:
    """The code, and its entry's name. It needs numba to run only if it can raise or allocate."""
    parameters = [
        types.CPointer(getattr(types, name)) if name else types.int64
        for name in element_types(kernel)
    ]
    function = cfunc(types.int64(*parameters), error_model="numpy", forceinline=True)(kernel)
    return function.inspect_llvm(), function.native_name
