"""`solve generate KIND`"""

import json
import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.booklet import save_booklet
from unpuzzle.api.writing import convert, forms_of
from unpuzzle.base.errors import UsageError
from unpuzzle.base.files import check_writable
from unpuzzle.batch.generating import generate, grades_in, sizes_in
from unpuzzle.commands import live, parameters
from unpuzzle.commands.groups import PerKind
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal

_SETTINGS = ("size", "difficulty", "seed", "time_limit", "jobs")


class _Several(click.Choice[str]):
    """Offers the choices in help and completion, and leaves their checking to `generate`."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return str(value)


def _written(kind: AnyKind, puzzle: Any, form: str, ascii: bool) -> str:
    """Its JSON has its link too, if a link can hold it."""
    if form == "json" and "url" in forms_of(kind):
        with suppress(UsageError):
            data = kind.to_json(puzzle) | {"url": convert(puzzle, "url")}
            return json.dumps(data, ensure_ascii=ascii)
    return convert(puzzle, form, ascii=ascii)


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Make new puzzles. The same seed gives the same ones.",
        epilog=parameters.examples(
            f"solve generate {kind.name} --count 8 --seed 1"
            + " --difficulty easy" * bool(kind.advisor.grade)
            + " --pdf booklet.pdf" * bool(kind.pictures)
        ),
    )
    @click.option("--size", metavar="WxH", help="Width and height, or several: 6x6,8x8.")
    @click.option(
        "--difficulty", type=_Several(kind.advisor.grades), help="One, or several: easy,hard."
    )
    @click.option(
        "--count",
        type=click.IntRange(1),
        default=1,
        metavar="N",
        help="How many of each size and difficulty.",
    )
    @click.option(
        "--seed", type=int, metavar="N", help="By default a new one, shown in the titles."
    )
    @parameters.kind_options(kind, "generate")
    @click.option(
        "--to", type=click.Choice(forms_of(kind)), default="grid", help="The form to print."
    )
    @click.option(
        "--pdf", type=parameters.OUTPUT_FILE, metavar="F", help="Write a booklet with solutions."
    )
    @parameters.time_limit(None)
    @parameters.jobs
    @parameters.as_json
    @parameters.ascii
    def command(count: int, to: str, pdf: Path | None, **flags: Any) -> None:
        terminal, made = Terminal(ascii=flags["ascii"]), []
        if pdf:
            check_writable(pdf)
        settings = {name: flags[name] for name in _SETTINGS} | kind.chosen("generate", flags)
        total = count * len(sizes_in(flags["size"])) * len(grades_in(flags["difficulty"], kind))
        with (
            closing(generate(kind.name, count, **settings)) as puzzles,
            live.progress_bar(total, printing=True) as advance,
        ):
            for puzzle in puzzles:
                form = "json" if flags["as_json"] else to
                terminal.puzzle(_written(kind, puzzle, form, terminal.style.ascii))
                sys.stdout.flush()
                advance()
                made += [puzzle] if pdf else []
        if pdf:
            save_booklet(made, pdf)

    return parameters.offering(command, difficulty=kind.advisor.grade, pdf=kind.pictures)


command = PerKind(build, lambda kind: kind.setter, help="Make new puzzles.")
