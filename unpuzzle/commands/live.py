"""What moves on the screen: a progress line, and animations. Neither appears in a pipe."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from unpuzzle.commands.terminal import is_lively

_QUIET_SECONDS = 0.5
_FRAME_SECONDS = 0.04
_FRAMES_PER_DOUBLING = 100


@contextmanager
def progress_line() -> Iterator[Callable[[str], None] | None]:
    """A callback that shows its message on standard error, once the job has taken a while."""
    if not is_lively(sys.stderr):
        yield None
        return
    started = time.monotonic()
    status = None
    with ExitStack() as stack:

        def show(message: str) -> None:
            nonlocal status
            if time.monotonic() - started > _QUIET_SECONDS:
                from rich.console import Console
                from rich.text import Text

                status = status or stack.enter_context(Console(stderr=True).status(""))
                status.update(Text(message))

        yield show


@contextmanager
def animation(
    draw: Callable[[Any], str], seconds: float = _FRAME_SECONDS
) -> Iterator[Callable[[Any], None]]:
    """A callback that shows each step in the same place, skipping more of them as it goes on."""
    from rich.live import Live
    from rich.text import Text

    steps = frames = due = 0
    with Live(auto_refresh=False, transient=True) as live:

        def show(step: Any) -> None:
            nonlocal steps, frames, due
            steps += 1
            if steps > due:
                live.update(Text.from_ansi(f"{draw(step)}\n\nStep {steps:,}"), refresh=True)
                time.sleep(seconds)
                frames += 1
                due += 2 ** (frames // _FRAMES_PER_DOUBLING)

        yield show
