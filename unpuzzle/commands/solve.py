"""`solve KIND PUZZLE...`"""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, islice, repeat
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.reading import stream
from unpuzzle.api.solving import Request
from unpuzzle.api.writing import picture_format, save_picture
from unpuzzle.batch.failure import Failure
from unpuzzle.batch.stream import Item, in_order
from unpuzzle.commands import live, parameters
from unpuzzle.commands.parameters import AnyKind, chosen
from unpuzzle.commands.terminal import Terminal, is_lively, warn
from unpuzzle.core.errors import OutputError
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result

_REPLAY_SECONDS = 0.25


def build(kind: AnyKind) -> click.Command:
    engines = "\n".join(f"  {name:<15}{engine.summary}" for name, engine in kind.engines.items())

    @click.command(
        help=f"{kind.summary}\n\nPUZZLE is a file, a folder, - for standard input, or the puzzle "
        f"itself. {kind.help}\n\n\b\nEngines, the default first:\n{engines}",
        epilog=parameters.examples(
            f"solve {kind.name} puzzle.txt",
            f"solve {kind.name} {kind.example} --picture answer.svg",
            f"solve {kind.name} folder --engine {list(kind.engines)[-1]} --time-limit 10 --json",
        ),
    )
    @parameters.puzzles
    @click.option(
        "--engine",
        metavar="E",
        help="One of the engines above.",
        shell_complete=lambda _c, _p, typed: [e for e in kind.engines if e.startswith(typed)],
    )
    @click.option("--solver", metavar="NAME", help="The SAT back end: python-sat's, or a program.")
    @parameters.time_limit(None)
    @parameters.kind_options(kind, "read", "solve", "show")
    @click.option(
        "--picture", type=parameters.OUTPUT_FILE, metavar="F", help="Draw to F.svg or F.png."
    )
    @click.option(
        "--animate", is_flag=True, help="Play the search or the solution in the terminal."
    )
    @parameters.threads
    @parameters.seed
    @parameters.as_json
    @parameters.ascii
    def command(puzzles: tuple[str, ...], picture: Path | None, animate: bool, **flags: Any) -> int:
        terminal = Terminal(flags["as_json"], flags["ascii"])
        request = _request(kind, animate, flags)
        if picture:
            picture_format(picture)
        if animate and not is_lively(sys.stdout):
            warn("note: --animate needs a terminal, so only the result is shown")
            animate = False
        items = stream(kind.name, puzzles, **chosen(kind, "read", flags))
        pictures = Pictures(picture, items, terminal)
        solve_one = partial(_animated, terminal=terminal) if animate else _solved
        shown = chosen(kind, "show", flags)
        for results in in_order(pictures.items, request, solve_one):
            for result in results:
                terminal.result(result, **shown)
                pictures.save(result)
            sys.stdout.flush()
        return terminal.exit_code

    return command


def _request(kind: AnyKind, animate: bool, flags: dict[str, Any]) -> Request:
    engine = flags["engine"]
    if animate and not engine and not flags["solver"]:
        engine = next((name for name, e in kind.engines.items() if e.watchable), None)
    settings = {name: flags[name] for name in ("solver", "time_limit", "threads", "seed")}
    return Request.of(kind, engine, options=chosen(kind, "solve", flags), **settings)


def _solved(puzzle: AnyPuzzle, request: Request) -> Result[Any, Any]:
    with live.progress_line() as on_progress:
        return request.solve(puzzle, on_progress)


def _animated(puzzle: AnyPuzzle, request: Request, terminal: Terminal) -> Result[Any, Any]:
    kind = request.kind

    def draw(step: Any) -> str:
        return kind.draw(puzzle, step, terminal.style)

    if kind.engines[request.engine].watchable:
        with live.animation(draw) as show:
            return request.solve(puzzle, on_step=show)
    result = _solved(puzzle, request)
    if result.solution is not None and kind.steps:
        with live.animation(draw, _REPLAY_SECONDS) as show:
            for step in kind.steps(puzzle, result.solution):
                show(step)
    return result


class Pictures:
    """Saves each result's picture: as F for one puzzle, as F-1, F-2 and so on for several."""

    def __init__(self, path: Path | None, items: Iterator[Item], terminal: Terminal) -> None:
        self.path = path
        self.terminal = terminal
        ahead = list(islice(items, 2 if path else 0))
        self.items = chain(ahead, items)
        self.suffixes = (f"-{number}" for number in count(1)) if len(ahead) > 1 else repeat("")

    def save(self, result: Result[Any, Any] | Failure) -> None:
        if self.path is None:
            return
        path = self.path.with_stem(self.path.stem + next(self.suffixes))
        try:
            if isinstance(result, Result):
                save_picture(result, path)
        except OutputError as error:
            self.terminal.error(error)
