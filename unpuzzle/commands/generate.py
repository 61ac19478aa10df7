"""`solve generate KIND`"""

import re
import sys
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.writing import convert, forms_of, save_booklet
from unpuzzle.base.files import check_writable
from unpuzzle.batch.generating import generate
from unpuzzle.commands import live, parameters
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal
from unpuzzle.core.order import DIFFICULTIES

_SETTINGS = ("size", "difficulty", "seed", "time_limit", "jobs")


def _size(
    context: click.Context, option: click.Parameter, text: str | None
) -> tuple[int, int] | None:
    if text is None:
        return None
    if not (match := re.fullmatch(r"([1-9][0-9]{0,6})(?:[xX×]([1-9][0-9]{0,6}))?", text)):
        raise click.BadParameter("write a width and a height, such as 10x8")
    return int(match[1]), int(match[2] or match[1])


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Make new puzzles. The same seed gives the same ones.",
        epilog=parameters.examples(
            f"solve generate {kind.name} --count 8 --seed 1"
            + " --difficulty easy" * bool(kind.grade)
            + " --pdf booklet.pdf" * bool(kind.picture)
        ),
    )
    @click.option("--size", callback=_size, metavar="WxH", help="Width and height.")
    @click.option("--difficulty", type=click.Choice(DIFFICULTIES), help="As `solve grade` has it.")
    @click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many.")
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
        with (
            closing(generate(kind.name, count, **settings)) as puzzles,
            live.progress_bar(count, printing=True) as advance,
        ):
            for puzzle in puzzles:
                terminal.puzzle(
                    convert(puzzle, "json" if flags["as_json"] else to, ascii=terminal.style.ascii)
                )
                sys.stdout.flush()
                advance()
                made += [puzzle] if pdf else []
        if pdf:
            save_booklet(made, pdf)

    return parameters.offering(command, difficulty=kind.grade, pdf=kind.picture)


command = parameters.PerKind(build, lambda kind: kind.generate, help="Make new puzzles.")
