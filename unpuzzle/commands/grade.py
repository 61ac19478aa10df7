"""`solve grade KIND PUZZLE...`"""

from dataclasses import replace
from typing import Any

import click

from unpuzzle.api.advising import grade
from unpuzzle.api.reading import Unreadable
from unpuzzle.batch.failure import Failure
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.groups import PerKind
from unpuzzle.commands.parameters import AnyKind, example_of
from unpuzzle.commands.terminal import Terminal


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Say how hard puzzles are, and by what measure.",
        epilog=parameters.examples(f"solve grade {kind.name} {example_of(kind)}"),
    )
    @parameters.puzzles
    @parameters.kind_options(kind, "read")
    @parameters.time_limit(None)
    @parameters.as_json
    def command(puzzles: tuple[str, ...], time_limit: float | None, **flags: Any) -> int:
        terminal = Terminal(flags["as_json"])
        for item in inputs.stream(kind, puzzles, flags):
            if isinstance(item, Unreadable):
                terminal.result(Failure(kind.name, item.name, "", str(item.error)))
                continue
            advice = grade(item, time_limit)
            if terminal.as_json:
                terminal.advice(item, replace(advice, data={"grade": None, **advice.data}))
            else:
                terminal.note(advice.status)
                print(f"{item.name}: {advice}", flush=True)
        return terminal.exit_code

    return command


command = PerKind(build, lambda kind: kind.advisor.grade, help="Say how hard puzzles are, and why.")
