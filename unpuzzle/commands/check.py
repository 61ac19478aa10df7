"""`solve check KIND PUZZLE SOLUTION`"""

from typing import Any

import click

from unpuzzle.api.solving import check
from unpuzzle.base.errors import InputError
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.groups import PerKind
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal
from unpuzzle.text.fields import WrongShape
from unpuzzle.text.sources import one_source


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Judge a solution and name the rule that it breaks.\n\nSOLUTION is what `solve` "
        "prints, as text or JSON, or what a person would write.",
        epilog=parameters.examples(f"solve check {kind.name} puzzle.txt mine.txt"),
    )
    @parameters.source("puzzle")
    @parameters.source("solution")
    @parameters.kind_options(kind, "read")
    @parameters.as_json
    def command(puzzle: str, solution: str, as_json: bool, **flags: Any) -> int:
        loaded = inputs.load(kind, puzzle, flags)
        source = one_source(solution)
        try:
            judgement = check(loaded, "\n".join(source.lines()))
        except WrongShape as error:
            cause = f"{error.cause}; write it as `solve {kind.name} --json` does"
            raise InputError(cause, error.line, source.label) from None
        except InputError as error:
            raise error.within(source.label) from None
        inputs.tell_the_rest(kind, loaded, judgement.notes)
        terminal = Terminal(as_json)
        if as_json:
            terminal.json({"kind": kind.name, "name": loaded.name, **judgement.to_json()})
        else:
            terminal.block(judgement.message)
        return 0 if judgement else 1

    return command


command = PerKind(
    build, lambda kind: kind.marking or kind.read_solution, help="Judge your own solution."
)
