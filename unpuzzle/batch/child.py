"""A worker process: reads pickled calls from its parent, and writes back what they give."""

import gc
import os
import pickle
import shutil
import signal
import sys
import threading
import time
from contextlib import suppress

import psutil

from unpuzzle.solvers.external import kill_family


def serve(parent: int, folder: str) -> None:
    calls, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # A solver's chatter must not get into a reply.
    gc.set_threshold(100_000)
    threading.Thread(target=_end_with_parent, args=[parent, folder], daemon=True).start()
    while calls.peek(1):  # type: ignore[union-attr]
        function, arguments = pickle.load(calls)
        reply: tuple[object, Exception | None]
        try:
            reply = function(*arguments), None
        except Exception as error:
            reply = None, error
        pickle.dump(reply, replies)
        replies.flush()
    shutil.rmtree(folder, ignore_errors=True)


def _end_with_parent(pid: int, folder: str) -> None:
    """`os.getppid` would not do: on Windows it never changes, and may name a launcher."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    shutil.rmtree(folder, ignore_errors=True)
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    kill_family(os.getpid())


if __name__ == "__main__":
    serve(int(sys.argv[1]), sys.argv[2])
