"""The kernels through numba, from its cache or freshly compiled."""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba import njit, types
from numba.extending import intrinsic, overload

from unpuzzle.models.boggle import batch_kernel, kernel

_SIGNATURES: dict[Callable[..., Any], str] = {
    kernel.search: "i8[::1], u1[::1], u4[::1], u4[::1], u1[::1], u4[::1], u1[::1], "
    "u1[::1], u1[::1], u4[::1], i8[::1], i8[::1], u4[::1], i8[::1], i8, i8, i8",
    batch_kernel.score_boards: "i8[::1], u1[::1], i8[::1], "
    "u1[::1], u4[::1], u1[::1], i8, i8[:, ::1]",
}


@intrinsic
def _count_bits(context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


overload(kernel.popcount, strict=False)(lambda mask: lambda mask: _count_bits(mask))  # type: ignore[call-arg]


@cache
def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = f"({_SIGNATURES[function]})"
    native: Callable[..., Any]
    try:
        native = njit(signature, nogil=True, cache=True)(function)
    except Exception:  # numba's cache is damaged, or has nowhere to go.
        native = njit(signature, nogil=True)(function)
    return native
