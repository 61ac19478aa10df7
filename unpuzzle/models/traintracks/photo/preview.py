"""A reading as a page shows it, even if it is no puzzle yet."""

from typing import Any

from unpuzzle.core.puzzle import marks_of
from unpuzzle.models.traintracks.formats import objects
from unpuzzle.models.traintracks.photo import reader
from unpuzzle.models.traintracks.photo.draft import Doubt
from unpuzzle.vision.preview import previewed


def preview(content: bytes) -> dict[str, Any]:
    return previewed(content, reader.find_puzzle, _described)


def _described(view: reader.View) -> dict[str, Any]:
    try:
        puzzle, notes = view.settled()
    except Doubt as doubt:
        draft = {"id": "puzzle", **doubt.draft.to_json()}
        return {"valid": False, "reason": doubt.reason, "puzzle": draft, "doubts": doubt.clues}
    found = {"puzzle": objects.write(puzzle), "notes": notes, "progress": marks_of(puzzle)}
    return {"valid": True, **found}
