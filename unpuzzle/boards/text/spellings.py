"""The ways in which a puzz.link address spells a row of places. Layers compose them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, TypeVar

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.base.phrases import quoted

Place = TypeVar("Place")

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
#: An empty place. None is a number that is not told.
EMPTY: Any = ...


class Body:
    """What is left to read of a link."""

    def __init__(self, text: str) -> None:
        self._text, self._read = text, 0

    @property
    def rest(self) -> str:
        return self._text[self._read :]

    def take(self, count: int = 1) -> str:
        if self._read + count > len(self._text):
            raise InputError("the link is cut off: it ends before the grid is full; copy all of it")
        self._read += count
        return self._text[self._read - count : self._read]

    def number(self, base: int, count: int = 1) -> int:
        return digits_of(self.take(count), base)


def digits_of(text: str, base: int) -> int:
    if text.strip(DIGITS[:base]):
        raise InputError(f"the link has {quoted(text)} where it cannot be; is it mistyped?")
    return int(text, base)


class Spelling:
    """A character, with those that belong to it, stands for the next few places."""

    #: The characters that skip one place, two, and so on.
    SKIPS = DIGITS[16:]

    def values(self, first: str, body: Body) -> Sequence[Any]:
        raise NotImplementedError

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        """The text for the first of some values, and how many of them it stands for."""
        raise NotImplementedError

    def read(self, body: Body, places: Sequence[Place]) -> dict[Place, Any]:
        values: list[Any] = []
        while len(values) < len(places):
            if (first := body.take()) in self.SKIPS:
                values += [EMPTY] * (self.SKIPS.index(first) + 1)
            else:
                values += self.values(first, body)
        if any(value is not EMPTY for value in values[len(places) :]):
            raise InputError("the link has a clue beyond the grid; is its size mistyped?")
        return {at: value for at, value in zip(places, values, strict=False) if value is not EMPTY}

    def write(self, places: Sequence[Place], clues: Mapping[Place, Any]) -> str:
        return "".join(self._pieces([clues.get(place, EMPTY) for place in places]))

    def _pieces(self, values: Sequence[Any]) -> Iterator[str]:
        done = 0
        while ahead := values[done : done + max(len(self.SKIPS), 20)]:
            gap = next((i for i, value in enumerate(ahead) if value is not EMPTY), len(ahead))
            gap = min(gap, len(self.SKIPS))
            text, count = (self.SKIPS[gap - 1], gap) if gap else self.spell(ahead)
            done += count
            yield text


def too_large(value: object) -> UsageError:
    return UsageError(f"a link cannot hold the clue {value}")


class HexNumbers(Spelling):
    """A hex digit, or - and two, or + and three."""

    def values(self, first: str, body: Body) -> Sequence[Any]:
        if first in "-+":
            return [body.number(16, 2 if first == "-" else 3)]
        return [None if first == "." else digits_of(first, 16)]

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        if (number := values[0]) is None:
            return ".", 1
        if number > 0xFFF:
            raise too_large(number)
        return ["", "-", "+"][len(digits := f"{number:x}") - 1] + digits, 1


class SmallNumbers(Spelling):
    """A number up to 4, and up to two empty places after it."""

    def values(self, first: str, body: Body) -> Sequence[Any]:
        if first == ".":
            return [None]
        gap, number = divmod(digits_of(first, 15), 5)
        return [number, *[EMPTY] * gap]

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        if (number := values[0]) is None:
            return ".", 1
        if number > 4:
            raise too_large(number)
        gap = next((i for i, value in enumerate(values[1:3]) if value is not EMPTY), 2)
        return DIGITS[5 * gap + number], gap + 1


class Packed(Spelling):
    """Each character holds a few places, the first in its highest digit. 0 is an empty place."""

    SKIPS = ""

    def __init__(self, symbols: Sequence[Any], count: int) -> None:
        self._count, self._packs = count, list(product([EMPTY, *symbols], repeat=count))

    def values(self, first: str, body: Body) -> Sequence[Any]:
        return self._packs[digits_of(first, len(self._packs))]

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        pack = (*values, *[EMPTY] * self._count)[: self._count]
        return DIGITS[self._packs.index(pack)], self._count


NUMBERS, SMALL_NUMBERS, BITS = HexNumbers(), SmallNumbers(), Packed([True], 5)
