"""A player's marks. Unlike clues they may be wrong, so they are kept apart from the puzzle.

A mark is "empty" for a cross, "track" for a piece of unknown shape, or the sides by which the track
leaves the cell: two for a piece, one for half of one, and more where a player has drawn a fork.
"""

from collections.abc import Mapping
from itertools import combinations

from unpuzzle.boards.lattice import Cell
from unpuzzle.models.traintracks.puzzle import SIDES, Track, glyph_of

Progress = Mapping[Cell, str]

UNSHAPED = "empty", "track"
#: For every set of sides.
SYMBOLS = {"".join(sides): glyph_of(sides) for n in range(1, 5) for sides in combinations(SIDES, n)}


def sides_of(mark: str) -> set[str]:
    return set() if mark in UNSHAPED else set(mark)


def implies(known: str | None, mark: str) -> bool:
    if known is None or "empty" in (known, mark):
        return known == mark
    return sides_of(mark) <= sides_of(known)


def beyond_what_is_known(known: Progress, marks: Progress) -> dict[Cell, str]:
    return {cell: mark for cell, mark in marks.items() if not implies(known.get(cell), mark)}


def untrue_of(track: Track, marks: Progress) -> dict[Cell, str]:
    return beyond_what_is_known(dict.fromkeys(marks, "empty") | {**track.pieces}, marks)
