"""The `solve` command: finds the verb, and turns errors into exit codes."""

import gc
import os
import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from unpuzzle.base.errors import GaveUp, Impossible, SolverError, UnpuzzleError, unknown_choice
from unpuzzle.base.files import new_ledger
from unpuzzle.commands import parameters, process
from unpuzzle.commands import solve as solving
from unpuzzle.commands.groups import KindGroup
from unpuzzle.commands.terminal import warn
from unpuzzle.models import registry

_NO_ANSWER = GaveUp, SolverError
_VERBS = (
    *("booklet", "check", "compare", "convert", "decode", "export"),
    *("generate", "grade", "hint", "history", "kinds", "read", "serve", "site"),
)


class _Commands(KindGroup):
    """Each kind and each verb is a command, imported only when it is asked for."""

    verbs = _VERBS

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name in _VERBS:
            command: click.Command = import_module(f"unpuzzle.commands.{name}").command
            return command
        if not (name.endswith(".py") or registry.has(name)):
            if context.resilient_parsing:
                return None
            raise unknown_choice("command", name, [*registry.names(), *_VERBS])
        return solving.build(registry.named_on_the_command_line(name))

    def invoke(self, context: click.Context) -> Any:
        # Caught here, since click would make both exit code 1, which means "no".
        try:
            code = super().invoke(context)
            sys.stdout.flush()
        except process.Terminated as ending:
            _leave(128 + ending.number)
        except KeyboardInterrupt:
            _leave(130)
        except BrokenPipeError:
            _leave(0)
        return code


@click.group(
    cls=_Commands,
    subcommand_metavar="KIND|LINK|COMMAND [ARGS]...",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=parameters.examples(
        "solve traintracks puzzle.txt",
        "solve traintracks 54-14134544-54234341-48EW.53NE --unique",
        "solve traintracks photo.jpg --picture solved.png",
        "solve pegs english --boards",
        "solve boggle arm/bes/nim --paths",
        "solve 'https://puzz.link/p?heyawake/5/4/amcg0ue0h0g0'",
        "solve sudoku 1.../..3./.4../...2",
        "solve serve",
        "solve hint traintracks puzzle.txt",
        "solve generate traintracks --size 10x10 --difficulty hard",
        "solve compare traintracks puzzles/traintracks",
        "solve pegs triangle --save; solve history list",
        "solve export traintracks puzzle.txt -o model.cnf",
    )
    + "\n\n\b\nShell completion (or zsh_source, fish_source):"
    '\n  eval "$(_SOLVE_COMPLETE=bash_source solve)"'
    "\n\nExit codes: 0 answered, 1 the answer is no, 2 bad input, 3 gave up, 130 Ctrl-C.",
)
@click.version_option(package_name="unpuzzle", message="unpuzzle %(version)s")
def solve() -> None:
    """Solve puzzles with constraint solvers, compare them with plain search, export models."""


def _leave(code: int) -> NoReturn:
    """Exit without waiting for a solver's threads, or complaining of a closed pipe."""
    try:
        sys.stdout.flush()
    finally:
        os._exit(code)


def run() -> NoReturn:
    process.prepare_streams()
    process.confine_libraries()
    try:
        with process.unwinding_when_terminated(), new_ledger():
            code = solve.main(prog_name="solve", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        code = 2
    except click.Abort:
        code = 130
    except UnpuzzleError as error:
        warn(f"error: {error}")
        code = 1 if isinstance(error, Impossible) else 3 if isinstance(error, _NO_ANSWER) else 2
    except MemoryError:
        warn("error: there is not enough memory for this")
        code = 3
    except OSError as error:
        click.echo(f"error: {error}", err=True)
        _leave(2)
    gc.freeze()  # Spares the last collection, which takes a tenth of a short run.
    sys.exit(code or 0)
