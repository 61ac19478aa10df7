"""Makes a kernel callable. numba takes most of a second to start, so its work is kept on disk."""

import ctypes
import hashlib
import re
import threading
from functools import cache
from pathlib import Path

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
    parameters = [
        np.ctypeslib.ndpointer(name, flags="C") if name else ctypes.c_int64
        for name in element_types(kernel)
    ]
    function = ctypes.CFUNCTYPE(ctypes.c_int64, *parameters)(engine.get_function_address(entry))
    function.engine = engine  # type: ignore[attr-defined]  # It owns the machine code.
    return function


def _code_of(kernel: Kernel, target: str) -> tuple[str, str]:
    sources = Path(kernel.__code__.co_filename), Path(__file__).with_name("compiler.py")
    digest = hashlib.sha256(b"".join([target.encode(), *map(Path.read_bytes, sources)]))
    key = f"kernel-{kernel.__name__}-{digest.hexdigest()[:16]}"
    if kept := disk.load(key):
        return str(kept["code"]), str(kept["entry"])
    from unpuzzle.native.compiler import translated

    code, entry = translated(kernel)
    if not re.search(r"^declare [^@]*@(?!llvm\.)", code, re.M):  # It would call into numba.
        disk.store(key, {"code": np.array(code), "entry": np.array(entry)})
    return code, entry
