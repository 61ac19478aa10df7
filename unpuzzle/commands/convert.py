"""`solve convert KIND PUZZLE... --to FORM`"""

from typing import Any

import click

from unpuzzle.api.reading import Unreadable
from unpuzzle.api.writing import convert, forms_of
from unpuzzle.base.errors import InputError
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.groups import PerKind
from unpuzzle.commands.parameters import AnyKind, example_of
from unpuzzle.commands.terminal import Terminal


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Rewrite puzzles in another form. A form that cannot hold a puzzle refuses it.",
        epilog=parameters.examples(f"solve convert {kind.name} {example_of(kind)} --to grid"),
    )
    @parameters.puzzles
    @click.option("--to", required=True, type=click.Choice(forms_of(kind)), help="The new form.")
    @parameters.kind_options(kind, "read")
    @parameters.ascii
    def command(puzzles: tuple[str, ...], to: str, ascii: bool, **flags: Any) -> int:
        terminal = Terminal(ascii=ascii)
        for item in inputs.stream(kind, puzzles, flags, echo=False):
            if isinstance(item, Unreadable):
                terminal.error(item.error)
                continue
            try:
                text = convert(item, to, ascii=terminal.style.ascii)
            except InputError as error:
                terminal.error(error.within(item.name))
            else:
                terminal.puzzle(text)
        return terminal.exit_code

    return command


command = PerKind(build, help="Rewrite puzzles in another form.")
