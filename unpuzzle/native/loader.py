"""Makes a kernel callable. numba takes most of a second to start, so its work is kept on disk."""

import ctypes
import hashlib
import re
import threading
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from types import CodeType
from typing import Any

import llvmlite
import numpy as np
from llvmlite import binding as llvm

from unpuzzle.base import cache as disk
from unpuzzle.native import Kernel, element_types

_one_at_a_time = threading.Lock()


def compiled(kernel: Kernel) -> Kernel:
    """It takes numpy arrays, and runs without the interpreter's lock."""
    with _one_at_a_time:
        return _compiled(kernel)


@cache
def _compiled(kernel: Kernel) -> Kernel:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    processor = {
        "cpu": llvm.get_host_cpu_name(),
        "features": llvm.get_host_cpu_features().flatten(),
    }
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(
        **processor, opt=3, jit=True
    )
    code, entry = _code_of(kernel, repr([machine.triple, processor, llvmlite.__version__]))
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(code), machine)
    engine.finalize_object()
    arrays = [name and np.ctypeslib.ndpointer(name, flags="C") for name in element_types(kernel)]
    parameters = [ctypes.c_void_p if array else ctypes.c_int64 for array in arrays]
    function = ctypes.CFUNCTYPE(ctypes.c_int64, *parameters)(engine.get_function_address(entry))
    function.engine = engine  # type: ignore[attr-defined]  # It owns the machine code.

    def call(*arguments: Any) -> int:
        # Left to ctypes, a Ctrl-C during these checks would come out as an ArgumentError.
        pairs = zip(arrays, arguments, strict=True)
        return int(function(*(array.from_param(a).data if array else a for array, a in pairs)))

    return call


def fingerprint(kernel: Kernel, target: str) -> str:
    """It changes with anything that the machine code depends on."""
    files = Path(kernel.__code__.co_filename), *sorted(Path(__file__).parent.glob("*.py"))
    # numba builds in the values of the constants, wherever they were imported from.
    values = ((name, kernel.__globals__.get(name)) for name in _names_in(kernel.__code__))
    constants = [(name, value) for name, value in values if not callable(value)]
    facts = repr([target, element_types(kernel), constants]).encode()
    return hashlib.sha256(b"".join([facts, *map(Path.read_bytes, files)])).hexdigest()[:16]


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names_in(inner)


def _code_of(kernel: Kernel, target: str) -> tuple[str, str]:
    key = f"kernel-{kernel.__name__}-{fingerprint(kernel, target)}"
    if kept := disk.load(key):
        return str(kept["code"]), str(kept["entry"])
    from unpuzzle.native.compiler import translated

    code, entry = translated(kernel)
    if not re.search(r"^declare [^@]*@(?!llvm\.)", code, re.M):  # It would call into numba.
        disk.store(key, {"code": np.array(code), "entry": np.array(entry)})
    return code, entry
