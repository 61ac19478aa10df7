"""The kernel through numba. Importing this loads it from numba's cache, or compiles it."""

from collections.abc import Callable
from typing import Any

from numba import njit, types
from numba.extending import intrinsic, overload, register_jitable

from unpuzzle.models.boggle import kernel


@intrinsic
def _count_bits(context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, values: builder.ctpop(values[0])


overload(kernel.popcount, strict=False)(lambda mask: lambda mask: _count_bits(mask))  # type: ignore[call-arg]
register_jitable(kernel.search)

_LEXICON_AND_GRAPH = "i8[::1], u1[::1], u4[::1], u4[::1]"
_TILES = "u1[::1], u4[::1], u1[::1]"
_SCRATCH = "u4[::1], u1[::1], u4[::1], i8[::1], i8[::1], u4[::1], i8[::1]"


def _compile(function: Callable[..., Any], scalars: str) -> Callable[..., Any]:
    signature = f"({_LEXICON_AND_GRAPH}, {_TILES}, {_SCRATCH}, {scalars})"
    compiled: Callable[..., Any]
    try:
        compiled = njit(signature, nogil=True, cache=True)(function)
    except Exception:  # numba's cache is damaged, or has nowhere to go.
        compiled = njit(signature, nogil=True)(function)
    return compiled


search = _compile(kernel.search, "i8, i8, i8")
score_boards = _compile(kernel.score_boards, "i8[:, ::1], i8, i8")
