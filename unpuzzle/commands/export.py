"""`solve export KIND PUZZLE`"""

import sys
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.exchange import export, exported, formats_of
from unpuzzle.base.errors import OutputError
from unpuzzle.base.files import check_writable, replacing, write_text
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import warn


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
        pieces = exported(loaded, format, **kind.chosen("export", flags))
        companion = kind.companions.get(format)
        if output is None or str(output) == "-":
            sys.stdout.writelines(pieces)
            if companion:
                warn(
                    f"note: it needs {companion[0]} too, which -o or --format {companion[1]} gives"
                )
            return
        if companion:
            _write_beside(output, companion[0], export(loaded, companion[1]))
        with replacing(output) as file:
            file.writelines(map(str.encode, pieces))

    return command


def _write_beside(output: Path, name: str, text: str) -> None:
    """The user did not name this file, so one that holds something else is left alone."""
    check_writable(output, path := output.with_name(name))
    if path.exists() and path.read_bytes() != text.encode():
        raise OutputError(f"cannot write {path}: it holds something else; choose another folder")
    write_text(path, text)


command = parameters.PerKind(build, formats_of, help="Write a model as DIMACS or in another form.")
