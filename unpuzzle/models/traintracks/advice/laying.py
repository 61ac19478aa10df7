"""Random tracks for new puzzles."""

import math
import zlib
from collections.abc import Sequence
from itertools import chain, pairwise
from random import Random

from unpuzzle.base.errors import Impossible, UsageError
from unpuzzle.boards.lattice import Cell, Lattice
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.puzzle import (
    SIDE_NAMES,
    SIDES,
    End,
    Side,
    Track,
    beyond,
    edge_at,
    piece_of,
)

_NEWSPAPER = "W", "S"
#: A track is the first walk that uses every line and has the right length, or the best of so many.
_WALKS = 12
#: A track that is nearly full has few places to grow, and is searched only so many times over.
_SCANS = 8
#: A walk for a track of a given length visits at most so many times as many cells.
_ROAMING = 16


def sides_named(text: str | None) -> Sequence[Side] | None:
    """The sides of A and B, or None for any."""
    if text is None or text.strip().lower() == "any":
        return None if text else _NEWSPAPER
    known = {name: side for side, name in SIDE_NAMES.items()}
    names = text.lower().replace(",", " ").split()
    if len(names) != 2 or not set(names) <= known.keys():
        raise UsageError(
            "the ends are any, or two of left, right, top and bottom, such as left,right"
        )
    return [known[name] for name in names]


def check_length(length: int, width: int, height: int, sides: Sequence[Side] | None) -> None:
    least = {"EW": width, "NS": height}.get(piece_of(sides or ()), 2)
    if not least <= length <= width * height:
        raise Impossible(
            f"such a track on {width}x{height} has from {least} to {width * height} pieces; "
            "ask for a length between those"
        )


def _hash(path: list[Cell]) -> int:
    return zlib.crc32(repr(min(path, path[::-1])).encode()) >> 8


class Field:
    """Lays tracks, and counts the `work` in the run's statistics, in steps of a walk."""

    def __init__(self, width: int, height: int, chance: Random, run: Run) -> None:
        self.width, self.height, self.chance, self.run = width, height, chance, run
        lattice = Lattice(height, width)
        self._beside = {
            cell: [other for side in SIDES if (other := beyond(cell, side)) in lattice]
            for cell in lattice.cells
        }

    def usual_length(self) -> int:
        """As in published puzzles, a small grid is fuller, and varies more."""
        cells = self.width * self.height
        smallness = min(max((225 - cells) / (225 - 64), 0), 1)
        middle, spread = 0.40 + 0.11 * smallness, 0.05 + 0.12 * smallness
        return max(2, round(cells * self.chance.uniform(middle - spread, middle + spread)))

    def track(
        self, sides: Sequence[Side] | None, length: int | None, share: tuple[int, int]
    ) -> tuple[Track, tuple[End, End]] | None:
        """All tracks are dealt into `share[1]` heaps, and it comes from heap `share[0]`."""
        a, b = sides or self.chance.choices(SIDES, k=2)
        wanted, walks = length or self.usual_length(), list[list[Cell]]()

        def flaws(path: list[Cell]) -> float:
            unused = self.width + self.height - sum(len({c[axis] for c in path}) for axis in (0, 1))
            return unused + abs(len(path) - wanted) * (99 if length else 8 / wanted)

        while len(walks) < _WALKS and not (walks and flaws(walks[-1]) < 1):
            self.run.check_time()
            walks.append(self._grown(self._walk(a, b, wanted, length), wanted))
        path = min(walks, key=flaws)
        if len(path) < 2 or length not in (None, len(path)) or not self._dealt(path, *share):
            return None
        ends = End(path[0], a), End(path[-1], b)
        crossed = {edge_at(*end) for end in ends} | {(min(p), max(p)) for p in pairwise(path)}
        pieces = {c: piece_of(s for s in SIDES if edge_at(c, s) in crossed) for c in path}
        return Track(self.width, self.height, pieces), ends

    def _dealt(self, path: list[Cell], heap: int, heaps: int) -> bool:
        """Turn corners inside out until the track's hash puts it in that heap."""
        for index in self.chance.sample(range(1, len(path) - 1), len(path) - 2):
            if _hash(path) % heaps == heap:
                break
            (r0, c0), (r1, c1), (r2, c2) = path[index - 1 : index + 2]
            if (opposite := (r0 + r2 - r1, c0 + c2 - c1)) not in path:
                path[index] = opposite
        return _hash(path) % heaps == heap

    def _along(self, side: Side) -> list[Cell]:
        if side in "NS":
            return [(0 if side == "N" else self.height - 1, col) for col in range(self.width)]
        return [(row, 0 if side == "W" else self.width - 1) for row in range(self.height)]

    def _walk(self, a: Side, b: Side, wanted: int, length: int | None) -> list[Cell]:
        """A random depth-first walk, caught on B's side when it is nearest the right length."""
        border, chance, starts = set(self._along(b)), self.chance, self._along(a)
        reach = _ROAMING * length if length else math.inf
        if length:
            axis, edge = b in "EW", min(border)
            starts = [c for c in starts if abs(c[axis] - edge[axis]) < length] or starts
        path = [chance.choice([cell for cell in starts if cell not in border] or starts)]
        seen, best, least = {path[0]}, path.copy(), float("inf")
        while path and least and len(seen) < reach:
            # What falls short by an even number can be made up.
            short = wanted - len(path)
            miss = short / 2 if short >= 0 and not short % 2 else abs(short) + 2
            if path[-1] in border and miss < least:
                best, least = path.copy(), miss
            free = [cell for cell in self._beside[path[-1]] if cell not in seen]
            if free and len(path) > 1:
                # Going straight on counts twice, which spreads the track out.
                straight = (2 * path[-1][0] - path[-2][0], 2 * path[-1][1] - path[-2][1])
                free += [straight] * (straight in free)
            if free:
                path.append(chance.choice(free))
                seen.add(path[-1])
            else:
                path.pop()
        self.run.count(work=2 * len(seen))
        return best

    def _grown(self, path: list[Cell], wanted: int) -> list[Cell]:
        """A step that is pushed sideways adds two cells."""
        used, looks = set(path), 0
        while len(path) + 2 <= wanted and looks < _SCANS * wanted:
            start = self.chance.randrange(len(path))
            for index in chain(range(start + 1, len(path)), range(1, start + 1)):
                looks += 1
                if cells := self._bulge(path[index - 1 : index + 1], used):
                    path[index:index] = cells
                    used.update(cells)
                    break
            else:
                break
        self.run.count(work=5 * looks)
        return path

    def _bulge(self, step: list[Cell], used: set[Cell]) -> list[Cell] | None:
        for side in self.chance.sample(SIDES, 4):
            cells = [beyond(cell, side) for cell in step]
            if used.isdisjoint(cells) and all(cell in self._beside for cell in cells):
                return cells
        return None
