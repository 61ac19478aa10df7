"""From pixels to a puzzle: find the grid, flatten it, read it, and settle any doubt."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural
from unpuzzle.boards.lattice import Cell, place
from unpuzzle.core.photo import Photo
from unpuzzle.models.traintracks.photo.draft import Doubt
from unpuzzle.models.traintracks.photo.hand import read_marks
from unpuzzle.models.traintracks.photo.margins import CLEAR, LEGIBLE, Counts, Margins, read_margins
from unpuzzle.models.traintracks.photo.pieces import read_pieces
from unpuzzle.models.traintracks.photo.settle import Guess, settle, without_wrong_turns
from unpuzzle.models.traintracks.progress import Progress
from unpuzzle.models.traintracks.puzzle import GLYPHS, Puzzle
from unpuzzle.vision.grid import MIN_SIDE, looks
from unpuzzle.vision.mesh import Mesh
from unpuzzle.vision.pixels import LONGEST_SIDE, Pixels, decode
from unpuzzle.vision.sheet import Sheet

_CONVINCING, _PASSABLE = 0.85, 0.75
#: A count's least likelihood is this share of the chance that it is no number at all.
_SMUDGE = 0.1
_COUNTS_INK = 0.25
_MOST_NAMED = 6
_COMPANY = (
    "the picture shows more than one puzzle, and the most prominent is read; crop it to choose"
)
_ALIKE = (
    "the player's track looks like the print, so all of it that fits a solution is read as given"
)


class View(NamedTuple):
    mesh: Mesh
    sheet: Sheet
    margins: Margins
    #: Whether the picture shows another puzzle too.
    has_company: bool = False

    def settled(self) -> tuple[Puzzle, list[str]]:
        sightings = read_pieces(self.sheet)
        seen = {cell for cell, sighting in sightings.items() if max(sighting.odds.values()) > 0}
        marks = read_marks(self.sheet, seen)
        bold = {cell: s.bold_piece for cell, s in sightings.items() if s.bold_piece}
        marks |= {
            cell: piece for cell, piece in bold.items() if marks.get(cell) not in ("empty", *GLYPHS)
        }
        cells = (
            Guess.of(
                ("cell", cell), s.odds, cell in seen or bool(marks.get(cell)) or not s.is_marked
            )
            for cell, s in sightings.items()
        )
        guesses = [
            *_counts("column", self.margins.cols),
            *_counts("row", self.margins.rows),
            *cells,
        ]
        try:
            puzzle, notes = settle(guesses, self.margins.letters)
        except Doubt as doubt:
            puzzle, notes = without_wrong_turns(doubt), [_ALIKE]
        own = {cell: mark for cell, mark in marks.items() if cell not in puzzle.given}
        progress = {cell: mark for cell, mark in own.items() if mark}
        notes += _about_marks(progress, sorted(own.keys() - progress))
        return replace(puzzle, progress=progress), [_COMPANY] * self.has_company + notes


def _about_marks(progress: Progress, unread: list[Cell]) -> Iterator[str]:
    if progress:
        yield f"a player's marks in {plural(len(progress), 'cell')} are read as progress, not clues"
    if unread:
        places = "; ".join(map(place, unread[:_MOST_NAMED])) + "; and more" * (
            len(unread) > _MOST_NAMED
        )
        yield f"marks that are neither track nor a cross could not be read, at {places}"


def read(content: bytes, name: str) -> Puzzle:
    picture = decode(content, LONGEST_SIDE)
    view = find_puzzle(picture)
    puzzle, notes = view.settled()
    return replace(puzzle, name=name, photo=Photo(content, view.mesh.shares_of(picture), (*notes,)))


def find_puzzle(picture: Pixels) -> View:
    """The most prominent grid that has counts beside it."""
    views = []
    for meshes in looks(picture):
        for mesh in meshes:
            views.append(view := _best_view(picture, mesh))
            if view.margins.merit > _CONVINCING:
                others = (other for other in meshes if _may_be_another(other, view.mesh))
                rivals = (read_margins(Sheet.of(picture, other), False) for other in others)
                return view._replace(has_company=any(each.merit >= _PASSABLE for each in rivals))
        if legible := [view for view in views if view.margins.legibility >= LEGIBLE]:
            return max(legible, key=lambda view: view.margins.merit)
    if views:
        raise InputError(
            f"the picture shows a grid of {views[0].mesh.width}x{views[0].mesh.height}, but no "
            "counts can be read along two of its sides; show all of the puzzle, in focus"
        )
    raise InputError(
        "no grid can be seen in the picture; show all of the puzzle, large and in focus"
    )


def _may_be_another(mesh: Mesh, chosen: Mesh) -> bool:
    is_inside = chosen.depth_of(mesh.outline.mean(axis=0)) > 0
    return (
        not is_inside and min(mesh.width, mesh.height) > MIN_SIDE and mesh.pitch > chosen.pitch / 3
    )


def _best_view(picture: Pixels, mesh: Mesh) -> View:
    views, as_found = [], Sheet.of(picture, mesh)
    for variant, closely in _variants(mesh, as_found):
        sheet = as_found if variant is mesh else Sheet.of(picture, variant)
        views.append(View(variant, sheet, read_margins(sheet, closely)))
        if views[-1].margins.merit >= CLEAR:
            break
    return max(views, key=lambda view: view.margins.merit)


def _variants(mesh: Mesh, sheet: Sheet) -> Iterator[tuple[Mesh, bool]]:
    """Ways to see a grid, and whether each is worth a close look."""
    yield mesh, False
    # Counts in boxes may have been taken for cells.
    ink = sheet.ink_by_cell(0.3)[..., 16:-16, 16:-16].max(axis=(2, 3))
    rims = {"top": ink[0], "bottom": ink[-1], "left": ink[:, 0], "right": ink[:, -1]}
    is_full = {side: np.quantile(rim, 0.3) > _COUNTS_INK for side, rim in rims.items()}
    if min(mesh.width, mesh.height) > MIN_SIDE:
        level, upright = (
            [s for s in pair if is_full[s]] or [""]
            for pair in (("top", "bottom"), ("right", "left"))
        )
        for sides in filter(any, product(level, upright)):
            yield mesh.padded(**dict.fromkeys(filter(None, sides), -1)), True
    yield mesh, True
    # A phone that points straight down cannot tell which way up it is.
    yield from ((mesh.turned(quarters), False) for quarters in (1, 3, 2))


def _counts(what: str, counts: Counts) -> Iterator[Guess]:
    for index, chances in enumerate(counts.likelihoods):
        floor = _SMUDGE * max(1 - chances.sum(), 0) + 1e-9
        odds = dict(enumerate(np.log(chances + floor).tolist()))
        yield Guess.of((what, index), odds, legible=chances.max() > floor)
