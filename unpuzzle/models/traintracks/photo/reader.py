"""From pixels to a puzzle: find the grid, flatten it, read it, and settle any doubt."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from unpuzzle.base.errors import InputError
from unpuzzle.core.photo import Photo
from unpuzzle.models.traintracks.photo.margins import LEGIBLE, Counts, Margins, read_margins
from unpuzzle.models.traintracks.photo.pieces import read_pieces
from unpuzzle.models.traintracks.photo.settle import Guess, settle
from unpuzzle.models.traintracks.puzzle import Puzzle
from unpuzzle.vision.grid import MIN_SIDE, grids
from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import LONGEST_SIDE, Pixels, decode
from unpuzzle.vision.sheet import Sheet

_CLEAR, _PASSABLE = 0.97, 0.75
#: A count's least likelihood is this share of the chance that it is no number at all.
_SMUDGE = 0.1


class View(NamedTuple):
    mesh: Mesh
    sheet: Sheet
    margins: Margins

    def settled(self) -> tuple[Puzzle, list[str]]:
        return settle(self.guesses(), self.margins.letters)

    def guesses(self) -> list[Guess]:
        cells = (
            Guess.of(("cell", cell), odds, legible=max(odds.values()) > 0 or not is_marked)
            for cell, (odds, is_marked) in read_pieces(self.sheet).items()
        )
        return [*_counts("column", self.margins.cols), *_counts("row", self.margins.rows), *cells]


def read(content: bytes, name: str) -> Puzzle:
    picture = decode(content, LONGEST_SIDE)
    view = find_puzzle(picture)
    puzzle, notes = view.settled()
    return replace(puzzle, name=name, photo=Photo(content, view.mesh.shares_of(picture), (*notes,)))


def find_puzzle(picture: Pixels) -> View:
    """The most prominent grid that has counts beside it."""
    first = None
    for mesh in grids(picture):
        first = first or mesh
        view = _best_view(picture, mesh)
        if view.margins.legibility >= LEGIBLE:
            return view
    if first:
        raise InputError(
            f"the picture shows a grid of {first.width}x{first.height}, but no counts can be read "
            "along two of its sides; show all of the puzzle, in focus"
        )
    raise InputError(
        "no grid can be seen in the picture; show all of the puzzle, large and in focus"
    )


def _best_view(picture: Pixels, mesh: Mesh) -> View:
    views: list[View] = []
    for variant, discs, enough in _variants(mesh):
        if any(view.margins.legibility >= enough for view in views):
            break
        sheet = Sheet.of(picture, variant)
        views.append(View(variant, sheet, read_margins(sheet, discs)))
    return max(views, key=lambda view: view.margins.legibility)


def _variants(mesh: Mesh) -> Iterator[tuple[Mesh, bool, float]]:
    """Ways to see a grid, each with the legibility from which it need not be tried."""
    # A phone that points straight down cannot tell which way up it is.
    for quarters in 0, 1, 3, 2:
        yield mesh.turned(quarters), not quarters, _CLEAR
    if min(mesh.width, mesh.height) > MIN_SIDE:  # Counts in boxes may have been taken for cells.
        yield mesh.padded(top=-1, right=-1), True, _PASSABLE
        yield mesh.padded(top=-1, left=-1), True, _PASSABLE


def _counts(what: str, counts: Counts) -> Iterator[Guess]:
    for index, chances in enumerate(counts.likelihoods):
        floor = _SMUDGE * max(1 - chances.sum(), 0) + 1e-9
        odds = dict(enumerate(np.log(chances + floor).tolist()))
        yield Guess.of((what, index), odds, legible=chances.max() > floor)
