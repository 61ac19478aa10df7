"""How text is drawn for the terminal, file or string that will hold it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

Role = Literal["answer", "given", "faint", "wrong", "strong"]

_ANSI: dict[Role, int] = {"answer": 32, "given": 33, "faint": 2, "wrong": 31, "strong": 1}
_ESCAPE = re.compile(r"\x1b\[\d+m")
_GAP = 5


@dataclass(frozen=True)
class Style:
    width: int = 100
    ascii: bool = False
    colour: bool = False

    def paint(self, text: str, role: Role) -> str:
        return f"\x1b[{_ANSI[role]}m{text}\x1b[0m" if self.colour else text

    def beside(self, blocks: Sequence[str]) -> str:
        """Blocks of text side by side, as many to a row as fit the width."""
        split = [block.split("\n") for block in blocks]
        pitch = max(_visible_width(line) for lines in split for line in lines) + _GAP
        across = max(1, (self.width + _GAP) // pitch)
        shelves = (split[start : start + across] for start in range(0, len(split), across))
        return "\n\n".join(
            "\n".join(_joined(row, pitch) for row in zip_longest(*shelf, fillvalue=""))
            for shelf in shelves
        )


def _visible_width(line: str) -> int:
    return len(_ESCAPE.sub("", line))


def _joined(pieces: Sequence[str], pitch: int) -> str:
    return "".join(piece + " " * (pitch - _visible_width(piece)) for piece in pieces).rstrip()
