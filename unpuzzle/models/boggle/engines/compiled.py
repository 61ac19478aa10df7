"""The kernels through numba, from its cache or freshly compiled."""

import hashlib
import sys
import tempfile
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba import njit, types
from numba.extending import intrinsic, overload

from unpuzzle.models.boggle.engines import batch_kernel, kernel
from unpuzzle.models.boggle.words import cache as disk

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


_one_at_a_time = threading.Lock()


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    with _one_at_a_time:
        return _compiled(function)


@cache
def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """numba runs whatever its cache holds, so its files are kept in ours, which has checksums."""
    maker = repr([sys.version, numba.__version__, function.__code__.co_filename])
    key = f"kernel-{function.__name__}-{hashlib.sha256(maker.encode()).hexdigest()[:16]}"
    try:
        with tempfile.TemporaryDirectory(prefix="unpuzzle-") as folder:
            for name, content in (disk.load(key) or {}).items():
                Path(folder, name).parent.mkdir(exist_ok=True)
                Path(folder, name).write_bytes(content.tobytes())
            native = _cached_in(folder, function)
            if native.stats.cache_misses:
                files = {
                    path.relative_to(folder).as_posix(): path for path in Path(folder).glob("*/*")
                }
                disk.store(key, {name: np.fromfile(path, np.uint8) for name, path in files.items()})
    except OSError:  # There is no room for temporary files.
        native = njit(f"({_SIGNATURES[function]})", nogil=True)(function)
    return native  # type: ignore[no-any-return]


def _cached_in(folder: str, function: Callable[..., Any]) -> Any:
    settings: Any = numba.config
    users_folder, settings.CACHE_DIR = settings.CACHE_DIR, folder
    try:
        return njit(f"({_SIGNATURES[function]})", nogil=True, cache=True)(function)
    finally:
        settings.CACHE_DIR = users_folder
