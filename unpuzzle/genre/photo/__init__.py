"""A genre's puzzle from a picture. This file decides which can be read, and loads no library."""

from functools import partial

from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.boxes import Boxes
from unpuzzle.boards.clues.numbers import Numbers
from unpuzzle.boards.clues.settings import Setting
from unpuzzle.boards.clues.square import Square
from unpuzzle.boards.clues.symbols import CIRCLES, Symbols
from unpuzzle.boards.clues.walls import Walls
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.parts.photos import PhotoReader
from unpuzzle.genre.definition import Genre
from unpuzzle.modelling.values import Answer

#: Boxes are read from the heavy lines. A puzzle is taken to have the others as usual.
_BESIDE_THE_CELLS = Boxes, Setting, Square, Walls


def reader_of(genre: Genre) -> PhotoReader[Board, Answer] | None:
    """If its clues are numbers or circles in cells."""
    first, *others = genre.layers.clues
    if not (_is_legible(first, genre) and all(isinstance(o, _BESIDE_THE_CELLS) for o in others)):
        return None
    jobs = "reader:read", "overlay:overlay", "reader:preview"
    read, overlay, preview = (partial(Lazy(f"{__name__}.{job}"), genre) for job in jobs)
    return PhotoReader(read, overlay, preview)


def _is_legible(layer: ClueLayer, genre: Genre) -> bool:
    if isinstance(layer, Symbols):
        glyphs = (layer.glyph(symbol).rich for symbol in layer.options(genre.bare("")))
        return all(
            glyph in ("", *CIRCLES) or (glyph.isascii() and glyph.isdigit() and len(glyph) < 3)
            for glyph in glyphs
        )
    return isinstance(layer, Numbers) and not layer.form.has_corner_clues
