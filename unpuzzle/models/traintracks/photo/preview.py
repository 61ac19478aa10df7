"""A reading as a page shows it. Finding no puzzle in a picture is an answer, not a fault."""

from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.core.puzzle import marks_of
from unpuzzle.models.traintracks.formats import objects
from unpuzzle.models.traintracks.photo import reader
from unpuzzle.models.traintracks.photo.draft import Doubt
from unpuzzle.vision import pixels
from unpuzzle.vision.overlay import shown


def preview(content: bytes) -> dict[str, Any]:
    picture = pixels.decode(content, pixels.LONGEST_SIDE)
    try:
        view = reader.find_puzzle(picture)
    except InputError as error:
        return {"valid": False, "reason": error.cause}
    seen = shown(picture, view.mesh)
    try:
        puzzle, notes = view.settled()
    except Doubt as doubt:
        draft = {"id": "puzzle", **doubt.draft.to_json()}
        return {
            "valid": False,
            "reason": doubt.reason,
            "puzzle": draft,
            "doubts": doubt.clues,
            **seen,
        }
    found = {"puzzle": objects.write(puzzle), "notes": notes, "progress": marks_of(puzzle)}
    return {"valid": True, **found, **seen}
