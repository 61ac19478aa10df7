"""`solve compare KIND PUZZLE...`"""

from typing import Any

import click

from unpuzzle.api.reading import Unreadable, stream
from unpuzzle.batch.failure import Failure
from unpuzzle.commands import parameters
from unpuzzle.commands.parameters import AnyKind, chosen
from unpuzzle.commands.terminal import Terminal
from unpuzzle.core.phrases import duration
from unpuzzle.core.result import Result, Status
from unpuzzle.lab.trials import DEFAULT_TIME_LIMIT, compare, requests_for


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Time several engines on the same puzzles, and check that they agree.",
        epilog=parameters.examples(f"solve compare {kind.name} folder --time-limit 5"),
    )
    @parameters.puzzles
    @click.option("--engines", metavar="A,B", help=f"[default: {','.join(kind.engines)}]")
    @parameters.time_limit(DEFAULT_TIME_LIMIT)
    @parameters.kind_options(kind, "read")
    @parameters.as_json
    def command(
        puzzles: tuple[str, ...], engines: str | None, time_limit: float, **flags: Any
    ) -> int:
        terminal = Terminal(flags["as_json"])
        requests = requests_for(kind, engines.split(",") if engines else None, time_limit)
        labels = [request.label for request in requests]
        rows = []
        for item in stream(kind.name, puzzles, **chosen(kind, "read", flags)):
            if isinstance(item, Unreadable):
                terminal.result(Failure.of(item, requests[0]))
                continue
            (comparison,) = compare([item], labels, time_limit)
            if not comparison.agree:
                terminal.error(f"the engines disagree on {item.name}", Status.UNSOLVABLE)
            if all(result.status is Status.UNKNOWN for result in comparison.results):
                terminal.note(Status.UNKNOWN)
            for result in comparison.results if terminal.as_json else ():
                terminal.json(result.to_json())
            rows.append([item.name, *(_cell(result, time_limit) for result in comparison.results)])
        if rows and not terminal.as_json:
            terminal.table(["puzzle", *labels], rows)
        return terminal.exit_code

    return command


def _cell(result: Result[Any, Any], time_limit: float) -> str:
    if result.status is Status.UNKNOWN:
        return f"> {time_limit:g} s" if result.seconds >= time_limit * 0.99 else "gave up"
    return duration(result.seconds) + " (no)" * (result.status is Status.UNSOLVABLE)


command = parameters.PerKind(build, help="Time engines on the same puzzles.")
