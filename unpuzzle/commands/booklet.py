"""`solve booklet KIND PUZZLE... [KIND PUZZLE...]`"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.booklet import MOST_PER_PAGE, PAPERS, save_booklet
from unpuzzle.api.identifying import identify
from unpuzzle.api.reading import Unreadable
from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import plural
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.groups import with_its_kind
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.models import registry
from unpuzzle.text import links

_SETTINGS = "paper", "per_page", "title", "time_limit"
#: Those options for reading that decide what a book says.
_RULES = {
    option.name: option
    for kind in registry.featured()
    for option in kind.options_for("read")
    if option.name
    in ("words", "min_length", "qu", "game", "values", "common", "spell_out", "diagonals")
}


@click.command(
    epilog=parameters.examples(
        "solve generate traintracks --difficulty easy,medium,hard --count 10 > tracks.txt",
        'solve booklet traintracks tracks.txt pegs english --title "Rainy Days" -o book.pdf',
    )
)
@parameters.source("arguments", nargs=-1, required=True, metavar="KIND PUZZLE... [KIND PUZZLE...]")
@click.option(
    "-o", "--output", type=parameters.OUTPUT_FILE, required=True, metavar="F", help="The PDF."
)
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@click.option(
    "--per-page",
    type=click.IntRange(1, MOST_PER_PAGE),
    metavar="N",
    help="By default 4, 2 or 1, to leave room for writing.",
)
@click.option("--title", metavar="TEXT", help="For the title page.")
@parameters.time_limit(None)
@parameters.flags_for(list(_RULES.values()))
def command(arguments: tuple[str, ...], output: Path, **flags: Any) -> int:
    """Make a book to print: a title page, rules, a section for each grade, and solutions."""
    terminal, puzzles = Terminal(), []
    for kind, sources in _by_kind(arguments):
        for item in inputs.stream(kind, sources, flags):
            if isinstance(item, Unreadable):
                terminal.error(item.error)
            else:
                puzzles.append(item)
    if terminal.exit_code:
        warn("note: no book was written")
        return terminal.exit_code
    settings = {name: flags[name] for name in _SETTINGS}
    save_booklet(puzzles, output, on_note=lambda note: warn(f"note: {note}"), **settings)
    print(f"Wrote {plural(len(puzzles), 'puzzle')} to {output}.")
    return 0


def _by_kind(arguments: Sequence[str]) -> Iterator[tuple[AnyKind, Sequence[str]]]:
    """What follows a kind is a puzzle, even a folder that has a kind's name."""
    while arguments:
        arguments = with_its_kind(arguments)
        kind = registry.named_on_the_command_line(arguments[0])
        if len(arguments) < 2:
            raise UsageError(f"name a puzzle after {kind.name}")
        starts = (i for i in range(2, len(arguments)) if _starts_another(arguments[i], kind))
        end = next(starts, len(arguments))
        yield kind, arguments[1:end]
        arguments = arguments[end:]


def _starts_another(argument: str, kind: AnyKind) -> bool:
    if links.has_address(argument):
        return identify(argument) != kind.name
    return argument.endswith(".py") or registry.has(argument)
