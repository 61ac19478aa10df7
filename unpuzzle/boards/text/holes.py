"""How a link spells numbers that may be followed by holes in the grid."""

from collections.abc import Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.text.spellings import BITS, Body, HexNumbers, Place


class NumbersThenHoles(HexNumbers):
    def read(self, body: Body, places: Sequence[Place]) -> dict[Place, Any]:
        numbers = super().read(body, places)
        if body.rest and BITS.read(body, places):
            raise InputError("the link is to a variant with holes in the grid, which is not read")
        return numbers
