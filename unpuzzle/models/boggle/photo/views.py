"""A board's photo with its best word drawn on, and a reading as a page shows it."""

from itertools import pairwise
from typing import Any

from unpuzzle.core.photo import Photo
from unpuzzle.drawing.scene import ACCENT, PAPER, Lines, arrow, ring
from unpuzzle.models.boggle.photo import reader
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.views.picture import shortened
from unpuzzle.vision.overlay import drawn_on
from unpuzzle.vision.preview import previewed


def overlay(photo: Photo, puzzle: Puzzle, finds: Finds | None) -> bytes:
    path = finds.path(finds.words[0]) if finds and finds.words else ()
    centres = [(col + 0.5, row + 0.5) for row, col in path]
    strokes = [stroke for link in pairwise(centres) for stroke in arrow(shortened(*link), 0.14)]
    strokes += [ring(first, 0.38) for first in centres[:1]]
    # The pale edge shows on a board of any colour.
    lines = Lines(strokes, PAPER, 0.1), Lines(strokes, ACCENT, 0.055)
    return drawn_on(photo.content, photo.crossings, lines)


def preview(content: bytes) -> dict[str, Any]:
    return previewed(content, reader.find_board, _described)


def _described(view: reader.View) -> dict[str, Any]:
    return {
        "valid": True,
        "puzzle": {"id": "puzzle", **view.to_json()},
        "notes": view.notes(),
        "doubts": [("cell", cell) for cell, _ in view.doubts()],
    }
