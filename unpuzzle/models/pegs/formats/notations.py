"""The ways in which people name holes."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import NamedTuple

from unpuzzle.models.pegs.puzzle import HOLE_NAME, Hole, Puzzle, hole_named, name_of

_NAME = re.compile(rf"\b{HOLE_NAME.pattern}\b")
_NUMBER = re.compile(r"\b([0-9]{1,3})\b")
_LETTER = re.compile(r"\b([a-zA-Z])\b")
_PAIRS = {
    "": re.compile(
        r"(?:pos-|[(\[]\s*)?\b([0-9]{1,3})(?:\s*,\s*|(?<=pos-[0-9])-)([0-9]{1,3})\b(?:\s*[)\]])?"
    ),
    " with a space between": re.compile(r"[(\[]?\b([0-9]{1,3}) +([0-9]{1,3})\b[)\]]?"),
    " in two digits": re.compile(r"\b([0-9])([0-9])\b"),
}
#: Stands for a name that is off the board.
_NOWHERE = 998, 701


class Notation(NamedTuple):
    #: Follows "the holes are read".
    description: str
    pattern: re.Pattern[str]
    hole: Callable[[re.Match[str]], Hole | None]
    #: Whether the manual gives it, so that it needs no note.
    is_ours: bool = False

    def rename(self, line: str) -> str:
        """The line with each hole called as we call it."""

        def name(match: re.Match[str]) -> str:
            hole = self.hole(match)
            return f" {name_of(hole if hole and min(hole) >= 0 else _NOWHERE)} "

        return self.pattern.sub(name, line)


def notations(puzzle: Puzzle) -> Iterator[Notation]:
    """Ours come first."""
    holes, height = sorted(puzzle.holes), max(row for row, _ in puzzle.holes) + 1

    def by_name(turn: Callable[[int, int], Hole], match: re.Match[str]) -> Hole:
        return turn(*hole_named(match[0]) or _NOWHERE)

    def by_pair(order: int, first: int, from_bottom: bool, match: re.Match[str]) -> Hole:
        row, col = (int(match[1]) - first, int(match[2]) - first)[::order]
        return height - 1 - row if from_bottom else row, col

    def in_order(first: int, match: re.Match[str]) -> Hole | None:
        number = int(match[1]) if match[1].isdigit() else ord(match[1].lower())
        return holes[number - first] if 0 <= number - first < len(holes) else None

    yield Notation("by name", _NAME, lambda match: hole_named(match[0]), is_ours=True)
    for from_bottom, (written, pattern), order, first in product(
        (False, True), _PAIRS.items(), (1, -1), (1, 0)
    ):
        parts = " and ".join(["row", "column"][::order])
        text = f"as {parts} from {first}{written}{', with rows from the bottom' * from_bottom}"
        is_ours = (from_bottom, written, order, first) == (False, "", 1, 1)
        yield Notation(text, pattern, partial(by_pair, order, first, from_bottom), is_ours)
    for first in 1, 0:
        yield Notation(
            f"as numbered from {first} in reading order", _NUMBER, partial(in_order, first)
        )
    yield Notation("as lettered in reading order", _LETTER, partial(in_order, ord("a")))
    yield Notation(
        "with rows from the bottom", _NAME, partial(by_name, lambda r, c: (height - 1 - r, c))
    )
    yield Notation("with the letter as the row", _NAME, partial(by_name, lambda r, c: (c, r)))
