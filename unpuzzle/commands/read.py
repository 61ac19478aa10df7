"""`solve read PICTURE...`"""

import click

from unpuzzle.api.reading import Unreadable, photographed
from unpuzzle.api.writing import convert
from unpuzzle.commands import inputs, parameters
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.core.photo import photo_of
from unpuzzle.core.puzzle import marks_of
from unpuzzle.models import registry


@click.command(
    epilog=parameters.examples(
        "solve read photo.jpg > puzzle.txt",
        "solve read dice.jpg --kind boggle",
        "solve read newspaper.jpg --kind sudoku",
        "solve traintracks photo.jpg --picture solved.png",
    )
)
@parameters.source("pictures", nargs=-1, required=True, metavar="PICTURE...")
@click.option("--kind", "name", metavar="KIND", help="What it shows.  [default: traintracks]")
@parameters.as_json
@parameters.ascii
def command(pictures: tuple[str, ...], name: str | None, as_json: bool, ascii: bool) -> int:
    """Print the puzzle in a photo or a screenshot, as text to edit."""
    terminal, kind = Terminal(as_json, ascii), registry.find(name or photographed()[0])
    for item in inputs.stream(kind, pictures, {}, echo=False):
        if isinstance(item, Unreadable):
            terminal.error(item.error)
            if name is None and "\n" not in item.error.cause:
                warn(f"note: if it is not {kind.name}, name it, as in --kind {photographed()[1]}")
        elif as_json:
            photo = photo_of(item)
            marks = marks_of(item)
            seen = {"notes": photo.notes if photo else []} | ({"progress": marks} if marks else {})
            terminal.json(kind.to_json(item) | seen)
        else:
            terminal.puzzle(convert(item, "grid", ascii=terminal.style.ascii))
    return terminal.exit_code
