"""`solve hint KIND PUZZLE`"""

from itertools import chain
from pathlib import Path
from typing import Any

import click

from unpuzzle.api import advising, writing
from unpuzzle.base.errors import UsageError
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.groups import PerKind
from unpuzzle.commands.parameters import AnyKind, example_of
from unpuzzle.commands.terminal import Terminal


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Give the next step from PUZZLE, with its reason.",
        epilog=parameters.examples(f"solve hint {kind.name} {example_of(kind)}"),
    )
    @parameters.source("puzzle")
    @click.option("--walkthrough", is_flag=True, help="Give every hint, to the end.")
    @parameters.kind_options(kind, "read", "hint")
    @click.option(
        "--picture",
        type=parameters.OUTPUT_FILE,
        metavar="F",
        help="Draw the first hint to F.svg or F.png, which for a photo is drawn onto it.",
    )
    @parameters.time_limit(None)
    @parameters.as_json
    @parameters.ascii
    def command(
        puzzle: str, walkthrough: bool, picture: Path | None, time_limit: float | None, **flags: Any
    ) -> int:
        if picture and not kind.advisor.pictures_hints:
            raise UsageError(f"the hints of {kind.name} have no pictures")
        if picture:
            writing.picture_format(picture)
        terminal = Terminal(flags["as_json"], flags["ascii"])
        loaded = inputs.load(kind, puzzle, flags)
        hints = advising.walkthrough(loaded, time_limit, **kind.chosen("hint", flags))
        first = next(hints)
        inputs.tell_the_rest(kind, loaded, first.notes)
        for advice in chain([first], hints if walkthrough else []):
            terminal.advice(loaded, advice)
        if picture and first.picture:
            writing.save_picture(first, picture)
        return terminal.exit_code

    return parameters.offering(command, picture=kind.advisor.pictures_hints)


command = PerKind(build, lambda kind: kind.advisor.hints, help="Get a hint instead of the answer.")
