"""Draws a track onto the photo that its puzzle was read from."""

from unpuzzle.core.photo import Photo
from unpuzzle.drawing.scene import ACCENT
from unpuzzle.models.traintracks.puzzle import Puzzle, Track
from unpuzzle.models.traintracks.views.picture import railway
from unpuzzle.vision.overlay import drawn_on


def overlay(photo: Photo, puzzle: Puzzle, track: Track | None) -> bytes:
    """A PNG. Without a track, it marks the pieces that were read."""
    pieces = track.pieces if track else puzzle.given
    rails = railway([((c + 0.5, r + 0.5), piece) for (r, c), piece in pieces.items()], ACCENT)
    return drawn_on(photo.content, photo.crossings, rails)
