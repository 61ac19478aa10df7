"""Draws a track onto the photo that its puzzle was read from."""

from unpuzzle.core.photo import Photo
from unpuzzle.drawing.scene import ACCENT
from unpuzzle.models.traintracks.layers.shapes import railway
from unpuzzle.models.traintracks.puzzle import Puzzle, Track
from unpuzzle.vision.overlay import drawn_on


def overlay(photo: Photo, puzzle: Puzzle, track: Track | None) -> bytes:
    """A PNG. Without a track, it marks the pieces that were read."""
    rails = railway(track.pieces if track else puzzle.given, ACCENT)
    return drawn_on(photo.content, photo.crossings, rails)
