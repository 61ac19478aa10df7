"""Arguments and flags that several commands share, and those that a kind declares."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem

from unpuzzle.base.files import ledger
from unpuzzle.core.kind import Kind
from unpuzzle.core.options import Option, Stage
from unpuzzle.text.sources import files_behind

AnyKind = Kind[Any, Any]


def complete_files(
    context: click.Context, parameter: click.Parameter, typed: str
) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def note_input(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    """A callback that keeps the files which a parameter names from being overwritten."""
    if value is not None:
        ledger().reads(files_behind(value if isinstance(value, tuple) else [value]))
    return value


def source(name: str, **settings: Any) -> Callable[[Any], Any]:
    return click.argument(name, shell_complete=complete_files, callback=note_input, **settings)


puzzles = source("puzzles", nargs=-1, required=True, metavar="PUZZLE...")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
ascii = click.option("--ascii", is_flag=True, help="Draw without box characters.")
threads = click.option("--threads", type=int, metavar="N", help="Threads for each solve.")
seed = click.option("--seed", type=int, default=0, metavar="N", help="Seed for the solvers.")

OUTPUT_FILE = click.Path(dir_okay=False, path_type=Path)

jobs = click.option("--jobs", type=int, default=1, metavar="N", help="Work in N processes at once.")
cluster = click.option("--cluster", metavar="ADDRESS", help="Send the work to a Dask scheduler.")
db = click.option("--db", type=OUTPUT_FILE, metavar="F", help="The database of saved results.")


def time_limit(default: float | None) -> Callable[[Any], Any]:
    text = "Give up on a puzzle after this many seconds."
    return click.option(
        "--time-limit", type=float, default=default, show_default=True, metavar="S", help=text
    )


def kind_options(kind: AnyKind, *stages: Stage) -> Callable[[Any], Any]:
    return flags_for(kind.options_for(*stages))


def flags_for(options: list[Option]) -> Callable[[Any], Any]:
    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = _flag(option)(command)
        return command

    return decorate


def _flag(option: Option) -> Callable[[Any], Any]:
    names = option.flag or "--" + option.name.replace("_", "-"), option.name
    if option.type is bool:
        return click.option(*names, is_flag=True, default=None, help=option.help)
    types: dict[type, Any] = {Path: click.Path(dir_okay=False, path_type=Path)}
    accepted = (
        click.Choice(option.choices) if option.choices else types.get(option.type, option.type)
    )
    callback = note_input if option.reads_file or option.type is Path else None
    return click.option(
        *names, type=accepted, metavar=option.metavar, help=option.help, callback=callback
    )


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def example_of(kind: AnyKind) -> str:
    """As one argument in a shell."""
    return shlex.quote(kind.example)


def offering(command: click.Command, **abilities: object) -> click.Command:
    """Leave a flag out of the help where the kind lacks what it needs."""
    for parameter in command.params:
        if isinstance(parameter, click.Option) and not abilities.get(parameter.name or "", True):
            parameter.hidden = True
    return command
