"""What moves on the screen: a progress line, and animations. Neither appears in a pipe."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from unpuzzle.commands.terminal import is_lively
from unpuzzle.core.result import Result
from unpuzzle.drawing.style import Style

_QUIET_SECONDS = 0.5
_FRAME_SECONDS = 0.04
_REPLAY_SECONDS = 0.25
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


def replay(result: Result[Any, Any], solution: Any, style: Style) -> None:
    kind, puzzle = result.kind, result.puzzle
    with animation(lambda step: kind.draw(puzzle, step, style), _REPLAY_SECONDS) as show:
        for step in kind.archive.steps(puzzle, solution) if kind.archive else ():
            show(step)


@contextmanager
def progress_bar(total: int, printing: bool) -> Iterator[Callable[[], None]]:
    """A callback for each finished run. There is no bar if results scroll on the same screen."""
    if not is_lively(sys.stderr) or (printing and sys.stdout.isatty()):
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        yield partial(bar.advance, bar.add_task(f"{total:,} runs", total=total))
