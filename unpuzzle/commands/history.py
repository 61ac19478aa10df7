"""`solve history list|show|replay|export|import|delete`"""

import json
import sys
from pathlib import Path
from typing import Any

import click

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.base.files import write_text
from unpuzzle.base.phrases import duration, plural
from unpuzzle.commands import live, parameters
from unpuzzle.commands.terminal import Terminal, is_lively, warn
from unpuzzle.models import registry
from unpuzzle.store.history import IMPORT_SECONDS, History
from unpuzzle.text.sources import one_source


@click.group(
    epilog=parameters.examples(
        "solve pegs english --symmetries --save",
        "solve history list --kind pegs",
        "solve history replay 1 --variant 2",
    )
)
def command() -> None:
    """List, show, replay, export, import or delete saved results."""


def _existing(db: Path | None) -> History:
    """A mistyped name must not pass for an empty database."""
    if db and not db.exists():
        raise UsageError(f"there is no database {db}; check the name after --db")
    return History(db)


@command.command("list")
@click.option("--kind", metavar="KIND", help="Only this kind of puzzle.")
@click.option("--name", metavar="TEXT", help="Only names that contain this.")
@click.option("--engine", metavar="E", help="Only this engine.")
@click.option(
    "--status", type=click.Choice(["solved", "unsolvable", "unknown"]), help="Only this status."
)
@click.option("--limit", type=click.IntRange(0), metavar="N", help="Only the latest N.")
@parameters.db
@parameters.as_json
def list_(db: Path | None, as_json: bool, **filters: Any) -> None:
    """List the saved results."""
    filters["kind"] = filters["kind"] and registry.find(filters["kind"]).name
    terminal, entries = Terminal(as_json), _existing(db).entries(**filters)
    if as_json:
        for entry in entries:
            terminal.json(entry)
    elif entries:
        shown = [entry | {"seconds": duration(entry["seconds"])} for entry in entries]
        headings = [key.replace("seconds", "time").replace("_", " ") for key in entries[0]]
        terminal.table(headings, ([*map(str, entry.values())] for entry in shown), text_columns=6)
    else:
        warn("There are no such saved results. `solve KIND PUZZLE --save` saves one.")


@command.command()
@click.argument("id", type=int)
@parameters.db
@parameters.as_json
@parameters.ascii
def show(id: int, db: Path | None, as_json: bool, ascii: bool) -> None:
    """Print a saved result."""
    Terminal(as_json, ascii).result(_existing(db).get(id))


@command.command()
@click.argument("id", type=int)
@click.option("--variant", type=click.IntRange(1), default=1, metavar="N", help="Which solution.")
@parameters.db
@parameters.as_json
@parameters.ascii
def replay(id: int, variant: int, db: Path | None, as_json: bool, ascii: bool) -> None:
    """Play a solution step by step. In a pipe, print every step."""
    terminal, result = Terminal(as_json, ascii), _existing(db).get(id)
    kind, puzzle = result.kind, result.puzzle
    if variant > len(result.solutions) or not kind.archive:
        raise UsageError(f"result {id} has {plural(len(result.solutions), 'solution')} to replay")
    solution = result.solutions[variant - 1]
    if not (steps := kind.archive.dump(puzzle, solution)["steps"]):
        raise UsageError(f"result {id} was saved with no steps to replay")
    if as_json:
        for number, step in enumerate(steps, 1):
            terminal.json({"number": number, "step": step})
    elif is_lively(sys.stdout):
        live.replay(result, solution, terminal.style)
        terminal.block(kind.draw(puzzle, solution, terminal.style))
    else:
        for step in kind.archive.steps(puzzle, solution):
            terminal.block(kind.draw(puzzle, step, terminal.style))


@command.command()
@click.argument("ids", type=int, nargs=-1, metavar="[ID]...")
@click.option("-o", "--output", type=parameters.OUTPUT_FILE, metavar="F", help="Write to F.")
@parameters.db
@click.option("--json", is_flag=True, expose_value=False, help="The output is always JSON.")
def export(ids: tuple[int, ...], output: Path | None, db: Path | None) -> None:
    """Write results, by default all, as JSON lines that `solve` reads."""
    history = _existing(db)
    ids = ids or tuple(entry["id"] for entry in history.entries())
    records = map(history.export, ids)
    if output and not ids:
        raise UsageError(f"{history.path} has no saved results, so {output} is not written")
    if output:
        write_text(output, "".join(json.dumps(r, ensure_ascii=False) + "\n" for r in records))
    else:
        terminal = Terminal(as_json=True)
        for record in records:
            terminal.json(record)


@command.command("import")
@parameters.source("file")
@parameters.time_limit(IMPORT_SECONDS)
@parameters.db
@parameters.as_json
def import_(file: str, time_limit: float, db: Path | None, as_json: bool) -> None:
    """Add the results that export, or a browser's Saved page, wrote.

    A claim such as "unsolvable" or "unique" is proved again, or else marked as not confirmed.
    """
    source = one_source(file)
    try:
        ids = History(db).import_lines(
            source.lines(), time_limit, on_note=lambda note: warn(f"note: {note}")
        )
    except InputError as error:
        raise error.within(source.label) from None
    if as_json:
        Terminal(as_json).json({"imported": ids})
    else:
        print(f"Imported {plural(len(ids), 'result')}.")


@command.command()
@click.argument("ids", type=int, nargs=-1, required=True, metavar="ID...")
@parameters.db
@parameters.as_json
def delete(ids: tuple[int, ...], db: Path | None, as_json: bool) -> None:
    """Delete saved results."""
    _existing(db).delete(*ids)
    if as_json:
        Terminal(as_json).json({"deleted": sorted(set(ids))})
    else:
        print(f"Deleted {plural(len(set(ids)), 'result')}.")
