"""`solve kinds`"""

import click

from unpuzzle.commands import parameters
from unpuzzle.commands.terminal import Terminal
from unpuzzle.models import registry


@click.command(epilog=parameters.examples("solve kinds", "solve nurikabe --help"))
@parameters.as_json
def command(as_json: bool) -> int:
    """List every kind of puzzle, with its other names."""
    terminal, kinds = Terminal(as_json), list(registry.working())
    if as_json:
        for kind in kinds:
            terminal.json(
                {
                    "kind": kind.name,
                    "title": kind.title,
                    "aliases": list(kind.aliases),
                    "summary": kind.summary,
                    "example": kind.example,
                    "forms": list(kind.formats.names),
                }
            )
        return 0
    formatter = click.HelpFormatter(width=terminal.style.width)
    formatter.write_dl(
        [
            (kind.name, kind.summary + f" Also: {', '.join(kind.aliases)}." * bool(kind.aliases))
            for kind in kinds
        ]
    )
    print(formatter.getvalue(), "`solve KIND --help` gives the rules, with an example.", sep="\n")
    return 0
