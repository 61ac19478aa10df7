"""A worker process: reads pickled calls from its parent, and writes back what they give."""

import gc
import os
import pickle
import signal
import sys
import threading
import time


def serve() -> None:
    calls, replies = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # A solver's chatter must not get into a reply.
    gc.set_threshold(100_000)
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    while calls.peek(1):  # type: ignore[union-attr]
        function, arguments = pickle.load(calls)
        reply: tuple[object, Exception | None]
        try:
            reply = function(*arguments), None
        except Exception as error:
            reply = None, error
        pickle.dump(reply, replies)
        replies.flush()


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    if hasattr(os, "killpg"):
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


if __name__ == "__main__":
    serve()
