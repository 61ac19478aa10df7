"""Reads a command's puzzles, and tells the user whatever there is to know of how they were read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from unpuzzle.api import reading
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.core.photo import photo_of
from unpuzzle.core.puzzle import AnyPuzzle


def stream(
    kind: AnyKind, arguments: Iterable[str], flags: Mapping[str, Any], echo: bool = True
) -> Iterator[AnyPuzzle | reading.Unreadable]:
    """With `echo`, a puzzle from a picture is shown, since the command's output may not show it."""
    told: set[str] = set()
    for item in reading.stream(kind.name, arguments, **kind.chosen("read", flags)):
        for note in () if isinstance(item, reading.Unreadable) else _notes(kind, item, echo):
            if note not in told:
                told.add(note)
                warn(f"note: {note}")
        yield item


def load(kind: AnyKind, argument: str, flags: Mapping[str, Any]) -> Any:
    return reading.only(stream(kind, [argument], flags), argument)


def _notes(kind: AnyKind, puzzle: AnyPuzzle, echo: bool) -> Iterator[str]:
    if echo and photo_of(puzzle):
        yield f"{puzzle.name} is read as\n{kind.draw(puzzle, None, Terminal().style)}"
    # What is said of many puzzles is said once, so it cannot have a name.
    prefix = f"{puzzle.name}: " if photo_of(puzzle) else ""
    yield from (prefix + note for note in kind.notes_on(puzzle))
