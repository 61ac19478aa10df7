"""`solve export KIND PUZZLE...`"""

import csv
import io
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
from unpuzzle.base.files import check_writable, occupied, replacing, write_text
from unpuzzle.base.phrases import plural
from unpuzzle.batch.single import Item
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.groups import PerKind
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.text.table import csv_text

_ENDINGS = {"dimacs": "cnf", "cpsat": "pb.txt", "minizinc": "mzn", "pddl-domain": "pddl"}
_COLUMNS = ["file", "name", "dimensions", "size", "variables", "clauses", "bytes"]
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
        companion = _companion(kind, format)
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
            _write(pieces, Path(output), is_named=True)
        return 0

    return command


def _write(pieces: Iterable[str], path: Path, *, is_named: bool) -> dict[str, int | None]:
    """Gives the model's size."""
    header, size = None, 0
    with replacing(path, is_named=is_named) as file:
        for piece in pieces:
            header, size = header or _HEADER.search(piece), size + file.write(piece.encode())
    variables, clauses = map(int, header.groups()) if header else (None, None)
    return {"variables": variables, "clauses": clauses, "bytes": size}


def _companion(kind: AnyKind, format: str) -> tuple[str, str] | None:
    return kind.exporters[format].companion if format in kind.exporters else None


def _to_folder(
    kind: AnyKind, items: Iterable[Item], folder: Path, format: str, options: Mapping[str, Any]
) -> int:
    terminal, written, taken = Terminal(), dict[str, dict[str, Any]](), {"domain"}
    earlier = _listed_in(index := folder / "index.csv")
    try:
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
            if not written and (companion := _companion(kind, format)):
                _write_beside(path, companion[0], export(item, companion[1]))
            written[path.name] = {
                "file": path.name,
                "name": item.name,
                "dimensions": kind.dimensions(item).replace("×", "x"),
                "size": kind.size(item),
                **_write(pieces, path, is_named=False),
            }
    finally:
        if written:  # After a refusal or Ctrl-C too.
            write_text(index, csv_text(list((earlier | written).values())))
    if written:
        print(f"Wrote {plural(len(written), 'model')} and index.csv in {folder}.")
    return terminal.exit_code


def _listed_in(index: Path) -> dict[str, dict[str, Any]]:
    """The rows of earlier exports, by file. Any other table is refused."""
    if not index.exists():
        return {}
    check_writable(index)
    try:
        table = csv.DictReader(io.StringIO(index.read_bytes().decode("utf-8-sig"), newline=""))
        rows = list(table)
    except (UnicodeError, csv.Error):
        raise occupied(index) from None
    by_file = {row["file"]: row for row in rows if list(row) == _COLUMNS}
    if table.fieldnames != _COLUMNS or len(by_file) < len(rows):
        raise occupied(index)
    return by_file


def _stem_for(puzzle: AnyPuzzle, taken: set[str]) -> str:
    """Safe on any file system, and new."""
    stem = re.sub(r"[\W_]+", "-", puzzle.name.lower())[:60].strip("-") or "puzzle"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    taken.add(free := next(name for name in names if name not in taken))
    return free


def _write_beside(output: Path, name: str, text: str) -> None:
    check_writable(output)
    if (path := output.with_name(name)) == output:
        raise OutputError(f"cannot write {output}: a second file needs that name")
    write_text(path, text, is_named=False)


command = PerKind(build, formats_of, help="Write a model as DIMACS or in another form.")
