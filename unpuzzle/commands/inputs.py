"""Reads a command's puzzles, and tells the user whatever there is to know of how they were read."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from unpuzzle.api import reading
from unpuzzle.batch.single import Item
from unpuzzle.commands.parameters import AnyKind
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.core.photo import photo_of
from unpuzzle.core.puzzle import AnyPuzzle, notes_of


class Teller:
    """Gives each note once. With `echo`, a puzzle from a picture is shown too."""

    def __init__(self, kind: AnyKind, echo: bool = False) -> None:
        self._kind, self._echo, self._told = kind, echo, set[str]()

    def tell(self, item: Item) -> Item:
        if isinstance(item, reading.Unreadable):
            return item
        for note in _notes(self._kind, item, self._echo):
            if note not in self._told:
                self._told.add(note)
                warn(f"note: {note}")
        return item


def stream(
    kind: AnyKind, arguments: Iterable[str], flags: Mapping[str, Any], echo: bool = True
) -> Iterator[Item]:
    items = reading.stream(kind.name, arguments, **kind.chosen("read", flags))
    return map(Teller(kind, echo).tell, items)


def load(kind: AnyKind, argument: str, flags: Mapping[str, Any]) -> Any:
    return reading.only(stream(kind, [argument], flags), argument)


def tell_the_rest(kind: AnyKind, puzzle: AnyPuzzle, notes: Sequence[str]) -> None:
    """An answer's notes begin with the puzzle's, which were told when it was loaded."""
    for note in notes[len(notes_of(puzzle)) :]:
        warn(f"note: {note}")


def _notes(kind: AnyKind, puzzle: AnyPuzzle, echo: bool) -> Iterator[str]:
    if echo and photo_of(puzzle):
        yield f"{puzzle.name} is read as\n{kind.draw(puzzle, None, Terminal().style)}"
    # What is said of many puzzles is said once, so it cannot have a name.
    prefix = f"{puzzle.name}: " if photo_of(puzzle) else ""
    yield from (prefix + note for note in notes_of(puzzle))
