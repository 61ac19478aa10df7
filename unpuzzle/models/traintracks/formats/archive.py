"""A track in the database: its pieces from A to B, each as [row, column, piece]."""

from collections.abc import Mapping
from typing import Any

from unpuzzle.models.traintracks.puzzle import Puzzle, Track


def dump(puzzle: Puzzle, track: Track) -> dict[str, Any]:
    return {"steps": [[*cell, track.pieces[cell]] for cell in track.follow(*puzzle.ends[0])]}


def restore(puzzle: Puzzle, saved: Mapping[str, Any]) -> tuple[Puzzle, Track]:
    pieces = {(row, col): piece for row, col, piece in saved["steps"]}
    return puzzle, Track(puzzle.width, puzzle.height, pieces)
