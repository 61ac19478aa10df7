"""A reading that may not be a puzzle yet, and the error that hands it back to be corrected."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.boards.lattice import Cell, place
from unpuzzle.models.traintracks.puzzle import GLYPHS, End, Piece, beyond

#: As in a conflict: ("column", 2), ("row", 0) or ("cell", (1, 3)).
Clue = tuple[str, Any]
_MOST_NAMED = 8


def name_of(clue: Clue) -> str:
    what, where = clue
    return f"the cell at {place(where)}" if what == "cell" else f"the count of {what} {where + 1}"


class Draft(NamedTuple):
    cols: tuple[int, ...]
    rows: tuple[int, ...]
    ends: tuple[End, ...]
    given: dict[Cell, Piece]

    def to_json(self) -> dict[str, Any]:
        return {
            "width": len(self.cols),
            "height": len(self.rows),
            "cols": self.cols,
            "rows": self.rows,
            "given": [[*cell, piece] for cell, piece in self.given.items()],
            "ends": [[*cell, side] for cell, side in self.ends],
        }

    def __str__(self) -> str:
        """In the grid form, with the ends that no piece shows as letters."""
        width = len(self.cols)
        symbols = {cell: GLYPHS[piece] for cell, piece in self.given.items()}
        bare = [end for end in self.ends if end.cell not in self.given]
        symbols |= {beyond(*end): letter for end, letter in zip(bare, "AB", strict=False)}

        def line(row: int) -> list[object]:
            blank = "." if 0 <= row < len(self.rows) else ""
            return [symbols.get((row, c), blank * (0 <= c < width)) for c in range(-1, width + 1)]

        lines = [["", *self.cols], line(-1)]
        lines += [[*line(row), count] for row, count in enumerate(self.rows)]
        texts = (
            "".join(f"{field:>3}" for field in each) for each in [*lines, line(len(self.rows))]
        )
        return "\n".join(text.rstrip() for text in texts if text.strip())


class Doubt(InputError):
    """A grid was found, but no reading of it can be trusted."""

    def __init__(self, fault: str, draft: Draft, clues: Sequence[Clue]) -> None:
        names = ", ".join(map(name_of, clues[:_MOST_NAMED])) + " and more" * (
            len(clues) > _MOST_NAMED
        )
        self.reason = f"{fault}; look at {names}" if names else fault
        self.draft = draft
        self.clues = clues
        super().__init__(f"{self.reason}. This is the best guess, to correct as text:\n{draft}")
