"""A reading as a page shows it. Finding no puzzle in a picture is an answer, not a fault."""

import base64
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.models.traintracks.formats import objects
from unpuzzle.models.traintracks.photo import reader
from unpuzzle.models.traintracks.photo.draft import Doubt
from unpuzzle.vision import pixels

_PREVIEW_PIXELS = 1600


def preview(content: bytes) -> dict[str, Any]:
    picture = pixels.decode(content, pixels.LONGEST_SIDE)
    try:
        view = reader.find_puzzle(picture)
    except InputError as error:
        return {"valid": False, "reason": error.cause}
    # Few browsers can show HEIC.
    small = pixels.scaled(picture, min(1, _PREVIEW_PIXELS / max(picture.shape)))
    seen = {
        "crossings": view.mesh.shares_of(picture),
        "preview": base64.b64encode(pixels.encode(small, ".jpg")).decode(),
    }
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
    return {"valid": True, "puzzle": objects.write(puzzle), "notes": notes, **seen}
