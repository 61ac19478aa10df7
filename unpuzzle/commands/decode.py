"""`solve decode MODEL.cnf ANSWER`"""

import click

from unpuzzle.api.exchange import decode
from unpuzzle.commands import parameters
from unpuzzle.commands.terminal import Terminal


@click.command(
    short_help="Turn a SAT solver's answer into a checked solution.",
    epilog=parameters.examples(
        "cadical model.cnf | solve decode model.cnf -",
        "minisat model.cnf answer.txt; solve decode model.cnf answer.txt",
    ),
)
@parameters.source("model")
@parameters.source("answer")
@parameters.as_json
@parameters.ascii
def command(model: str, answer: str, as_json: bool, ascii: bool) -> int:
    """Turn a SAT solver's ANSWER into a checked solution. MODEL is from `solve export`."""
    terminal = Terminal(as_json, ascii)
    terminal.result(decode(model, answer))
    return terminal.exit_code
