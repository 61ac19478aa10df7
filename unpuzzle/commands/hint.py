"""`solve hint KIND PUZZLE`"""

from itertools import islice
from typing import Any

import click

from unpuzzle.api import advising
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Give the next step from PUZZLE, with its reason.",
        epilog=parameters.examples(f"solve hint {kind.name} {kind.example}"),
    )
    @parameters.source("puzzle")
    @click.option("--walkthrough", is_flag=True, help="Give every hint, to the end.")
    @parameters.kind_options(kind, "read", "hint")
    @parameters.time_limit(None)
    @parameters.as_json
    @parameters.ascii
    def command(puzzle: str, walkthrough: bool, time_limit: float | None, **flags: Any) -> int:
        terminal = Terminal(flags["as_json"], flags["ascii"])
        loaded = inputs.load(kind, puzzle, flags)
        hints = advising.walkthrough(loaded, time_limit, **kind.chosen("hint", flags))
        for advice in islice(hints, None if walkthrough else 1):
            terminal.advice(loaded, advice)
        return terminal.exit_code

    return command


command = parameters.PerKind(
    build, lambda kind: kind.hints, help="Get a hint instead of the answer."
)
