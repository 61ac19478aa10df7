"""`solve export KIND PUZZLE`"""

import sys
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.exchange import export, formats_of
from unpuzzle.base.files import write_text
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.parameters import AnyKind


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Write a puzzle's model for another solver.",
        epilog=parameters.examples(
            f"solve export {kind.name} puzzle.txt -o model.cnf",
            "cadical model.cnf > answer.txt",
            "solve decode model.cnf answer.txt",
        ),
    )
    @parameters.source("puzzle")
    @click.option("-o", "--output", type=parameters.OUTPUT_FILE, metavar="F", help="Write to F.")
    @click.option(
        "--format", type=click.Choice(formats_of(kind)), default="dimacs", show_default=True
    )
    @parameters.kind_options(kind, "read", "export")
    def command(puzzle: str, output: Path | None, format: str, **flags: Any) -> None:
        loaded = inputs.load(kind, puzzle, flags)
        text = export(loaded, format, **kind.chosen("export", flags))
        if output is None or str(output) == "-":
            sys.stdout.write(text)
        else:
            write_text(output, text)

    return command


command = parameters.PerKind(build, help="Write a model as DIMACS or in another form.")
