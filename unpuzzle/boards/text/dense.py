"""How a link spells a grid that has a number in nearly every cell."""

from collections.abc import Sequence
from typing import Any

from unpuzzle.boards.text.spellings import DIGITS, Body, Spelling, digits_of, too_large


class DenseNumbers(Spelling):
    """A base-36 digit, or - and two. A dot is an empty place, and % a number that is not told."""

    SKIPS = "."

    def values(self, first: str, body: Body) -> Sequence[Any]:
        if first == "-":
            return [body.number(36, 2)]
        return [None if first == "%" else digits_of(first, 36)]

    def spell(self, values: Sequence[Any]) -> tuple[str, int]:
        if (number := values[0]) is None:
            return "%", 1
        high, low = divmod(number, 36)
        if high >= 36:
            raise too_large(number)
        return f"-{DIGITS[high]}" * bool(high) + DIGITS[low], 1


DENSE_NUMBERS = DenseNumbers()
