"""`solve export KIND PUZZLE...`"""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.exchange import export, exported, formats_of
from unpuzzle.api.reading import Unreadable, only
from unpuzzle.base.errors import InputError, OutputError
from unpuzzle.base.files import check_writable, replacing, write_text
from unpuzzle.base.phrases import plural
from unpuzzle.batch.single import Item
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.text.table import csv_text

_ENDINGS = {"dimacs": "cnf", "cpsat": "pb.txt", "minizinc": "mzn", "pddl-domain": "pddl"}
_HEADER = re.compile(r"^p cnf (\d+) (\d+)", re.M)


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Write a puzzle's model for another solver.",
        epilog=parameters.examples(
            f"solve export {kind.name} puzzle.txt -o model.cnf",
            "cadical model.cnf > answer.txt",
            "solve decode model.cnf answer.txt",
            f"solve export {kind.name} puzzles -o models/",
        ),
    )
    @parameters.source("puzzle", nargs=-1, required=True, metavar="PUZZLE...")
    @click.option(
        "-o",
        "--output",
        type=click.Path(),
        metavar="F",
        help="A file, or FOLDER/ for several puzzles.",
    )
    @click.option(
        "--format", type=click.Choice(formats_of(kind)), default="dimacs", show_default=True
    )
    @parameters.kind_options(kind, "read", "export")
    def command(output: str | None, format: str, **flags: Any) -> int:
        given = flags.pop("puzzle")
        items, options = inputs.stream(kind, given, flags), kind.chosen("export", flags)
        if output and (output.endswith(("/", os.sep)) or os.path.isdir(output)):
            return _to_folder(kind, items, Path(output), format, options)
        puzzle = only(items, " ".join(given), "; or add -o FOLDER/")
        companion = kind.companions.get(format)
        pieces = exported(puzzle, format, **options)
        if output is None or output == "-":
            sys.stdout.writelines(pieces)
            if companion:
                warn(
                    f"note: it needs {companion[0]} too, which -o or --format {companion[1]} gives"
                )
        else:
            if companion:
                _write_beside(Path(output), companion[0], export(puzzle, companion[1]))
            _write(pieces, Path(output))
        return 0

    return command


def _write(pieces: Iterable[str], path: Path) -> dict[str, int | None]:
    """Gives the model's size."""
    header, size = None, 0
    with replacing(path) as file:
        for piece in pieces:
            header, size = header or _HEADER.search(piece), size + file.write(piece.encode())
    variables, clauses = map(int, header.groups()) if header else (None, None)
    return {"variables": variables, "clauses": clauses, "bytes": size}


def _to_folder(
    kind: AnyKind, items: Iterable[Item], folder: Path, format: str, options: Mapping[str, Any]
) -> int:
    terminal, index, taken = Terminal(), list[dict[str, Any]](), {"domain"}
    for item in items:
        if isinstance(item, Unreadable):
            terminal.error(item.error)
            continue
        path = folder / f"{_stem_for(item, taken)}.{_ENDINGS.get(format, format)}"
        try:
            pieces = exported(item, format, **options)
        except InputError as error:
            terminal.error(error.within(item.name))
            continue
        folder.mkdir(parents=True, exist_ok=True)
        if not index and (companion := kind.companions.get(format)):
            _write_beside(path, companion[0], export(item, companion[1]))
        about = {
            "name": item.name,
            "dimensions": kind.dimensions(item).replace("×", "x"),
            "size": kind.size(item),
        }
        index.append({"file": path.name, **about, **_write(pieces, path)})
    if index:
        write_text(folder / "index.csv", csv_text(index))
        print(f"Wrote {plural(len(index), 'model')} and index.csv in {folder}.")
    return terminal.exit_code


def _stem_for(puzzle: AnyPuzzle, taken: set[str]) -> str:
    """Safe on any file system, and new."""
    stem = re.sub(r"[\W_]+", "-", puzzle.name.lower())[:60].strip("-") or "puzzle"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    taken.add(free := next(name for name in names if name not in taken))
    return free


def _write_beside(output: Path, name: str, text: str) -> None:
    """The user did not name this file, so one that holds something else is left alone."""
    check_writable(output, path := output.with_name(name))
    if path.exists() and path.read_bytes() != text.encode():
        raise OutputError(f"cannot write {path}: it holds something else; choose another folder")
    write_text(path, text)


command = parameters.PerKind(build, formats_of, help="Write a model as DIMACS or in another form.")
