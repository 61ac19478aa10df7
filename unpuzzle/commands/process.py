"""Sets up the command's process: its streams, its signals and where libraries may write."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn

from unpuzzle.base import folders
from unpuzzle.commands.terminal import Terminal

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Terminated(KeyboardInterrupt):
    """Another program asked this one to end. It unwinds as Ctrl-C does."""

    def __init__(self, number: int) -> None:
        self.number = number


def prepare_streams() -> None:
    for name in "stdout", "stderr":
        if getattr(sys, name) is None:  # Closed, which is taken as a pipe that nobody reads.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
    Terminal.reader_encoding = encoding = sys.stdout.encoding or "ascii"
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", write_through=False)
    # A file must read back, and the system's own code page lacks most of the world's letters.
    is_lossy = not encoding.lower().startswith("utf")
    if is_lossy and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def confine_libraries() -> None:
    """matplotlib would keep its list of fonts in a folder of its own."""
    os.environ.setdefault("MPLCONFIGDIR", str(folders.cache() / "matplotlib"))


@contextmanager
def unwinding_when_terminated() -> Iterator[None]:
    """So that outside solvers and workers are ended, and temporary files removed."""

    def unwind(number: int, frame: FrameType | None) -> NoReturn:
        raise Terminated(number)

    caught = [number for number in _ENDINGS if signal.getsignal(number) is signal.SIG_DFL]
    for number in caught:
        signal.signal(number, unwind)
    try:
        yield
    finally:
        for number in caught:
            signal.signal(number, signal.SIG_DFL)
