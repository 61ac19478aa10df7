"""Reads what stands around a grid: the counts, on whichever sides, and the letters A and B."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from unpuzzle.models.traintracks.puzzle import End, Side
from unpuzzle.vision import ocr
from unpuzzle.vision.pixels import Pixels
from unpuzzle.vision.sheet import CELL, MARGIN, Sheet

#: In cells.
_CLEARANCE = 0.09
_LOWEST, _TALLEST = 0.17, 0.9
_OUT_OF_LINE = 0.22
_BROADEST = 0.6
#: Further ways to look: the broadest stroke, and whether it is of the rarer shade.
_ON_DISCS = (_BROADEST, True), (0.15, False), (0.15, True)
_FAINTEST_INK = 0.1
#: The widest gap within a number, as a share of its height.
_DIGIT_GAP = 0.6
#: The share of a side's places that must hold a number, for them to be the counts.
LEGIBLE = 0.55


class _Mark(NamedTuple):
    """A number or a letter, beside the row or column `line`."""

    line: int
    #: From the border to its middle.
    distance: float
    ink: Pixels


class Counts(NamedTuple):
    #: [row or column, count]
    likelihoods: Pixels
    distance: float = 0

    @property
    def legibility(self) -> float:
        return float(self.likelihoods.max(axis=1).mean())

    def merit(self) -> float:
        """The nearer the better, since the next puzzle's counts are as legible as these."""
        return self.legibility * (1 - self.distance / 4)


class Margins(NamedTuple):
    cols: Counts
    rows: Counts
    letters: dict[str, End]

    @property
    def legibility(self) -> float:
        return min(self.cols.legibility, self.rows.legibility)


def read_margins(sheet: Sheet, discs: bool) -> Margins:
    """With `discs`, it also looks for counts that stand on filled discs or boxes."""
    letters: list[tuple[float, str, End]] = []

    def read_side(side: Side, broadest: float = _BROADEST, reverse: bool = False) -> Counts:
        lines, cells = (sheet.width, sheet.height)[:: 1 if side in "NS" else -1]
        marks = list(_marks(sheet, side, broadest, reverse))
        chances = ocr.likelihoods([m.ink for m in marks], [*map(str, range(cells + 1)), "A", "B"])
        for mark, row in zip(marks, chances[:, -2:], strict=True):
            if row.max() > 0.5 and mark.distance < 1:
                letters.append((mark.distance, "AB"[row.argmax()], _end(sheet, side, mark.line)))
        return _counts(marks, chances[:, :-2], lines)

    def read_either(sides: str) -> Counts:
        found = [read_side(side) for side in sides]
        if discs and max(counts.legibility for counts in found) < LEGIBLE:
            found += [read_side(side, *way) for side in sides for way in _ON_DISCS]
        return max(found, key=Counts.merit)

    cols, rows = read_either("NS"), read_either("EW")
    return Margins(cols, rows, {letter: end for _, letter, end in sorted(letters, reverse=True)})


def _end(sheet: Sheet, side: Side, index: int) -> End:
    row = {"N": 0, "S": sheet.height - 1}.get(side, index)
    return End((row, {"W": 0, "E": sheet.width - 1}.get(side, index)), side)


def _counts(marks: Sequence[_Mark], chances: Pixels, lines: int) -> Counts:
    """The marks that stand in line and read best as numbers."""
    best = Counts(np.zeros((lines, chances.shape[1])))
    for leader in marks:
        found = np.zeros_like(best.likelihoods)
        for mark, row in zip(marks, chances, strict=True):
            if abs(mark.distance - leader.distance) < _OUT_OF_LINE:
                found[mark.line] = max(found[mark.line], row, key=np.max)
        best = max(best, Counts(found, leader.distance), key=Counts.merit)
    return best


def _marks(sheet: Sheet, side: Side, broadest: float, reverse: bool) -> Iterator[_Mark]:
    width, height = sheet.width, sheet.height
    left, top, right, bottom = {
        "N": (0, -MARGIN, width, -_CLEARANCE),
        "S": (0, height + _CLEARANCE, width, height + MARGIN),
        "W": (-MARGIN, 0, -_CLEARANCE, height),
        "E": (width + _CLEARANCE, 0, width + MARGIN, height),
    }[side]
    ink = sheet.inks(sheet.region(left, top, right, bottom), broadest)[reverse]
    for x0, y0, x1, y1 in _joined(_glyph_boxes(ink)):
        x, y = left + (x0 + x1) / 2 / CELL, top + (y0 + y1) / 2 / CELL
        along = x if side in "NS" else y
        if x1 - x0 < CELL and abs(along % 1 - 0.5) < 0.3:
            distance = {"N": -y, "S": y - height, "W": -x, "E": x - width}[side]
            crop = ink[max(y0 - 2, 0) : y1 + 2, max(x0 - 2, 0) : x1 + 2]
            yield _Mark(int(along), distance, crop / crop.max())


_Box = tuple[int, int, int, int]


def _glyph_boxes(ink: Pixels) -> list[_Box]:
    """Each stroke is judged against the ink nearby, since an app may grey out some counts."""
    nearby = cv2.dilate(ink, np.ones((CELL // 4, CELL // 4), np.uint8))
    is_ink = (ink > 0.4 * nearby) & (nearby > _FAINTEST_INK)
    stats = cv2.connectedComponentsWithStats(is_ink.astype(np.uint8))[2][1:].tolist()
    boxes = [
        (x, y, x + w, y + h)
        for x, y, w, h, _ in stats
        if _LOWEST < h / CELL < _TALLEST and w < CELL
    ]
    # A ring or a box around a number is no part of it.
    return [box for box in boxes if not any(_encloses(box, other) for other in boxes)]


def _encloses(outer: _Box, inner: _Box) -> bool:
    return bool(min(np.subtract(inner, outer) * (1, 1, -1, -1)) > 2)


def _joined(boxes: list[_Box]) -> list[_Box]:
    """Glyphs that follow each other closely are one number, or one word."""
    words: list[_Box] = []
    for box in sorted(boxes):
        x0, y0, x1, y1 = box
        for word in words:
            shared = min(y1, word[3]) - max(y0, word[1])
            if x0 - word[2] < _DIGIT_GAP * (y1 - y0) and shared > (y1 - y0) / 2:
                words.remove(word)
                box = word[0], min(y0, word[1]), max(x1, word[2]), max(y1, word[3])
                break
        words.append(box)
    return words
