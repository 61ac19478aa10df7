"""What a worker does with a picture. Finding no puzzle in it is an answer, not a fault."""

import base64
from typing import Any

from unpuzzle import vision
from unpuzzle.core.errors import InputError

_PREVIEW_PIXELS = 1600


def read(content: bytes) -> dict[str, Any]:
    vision.check_installed()
    from unpuzzle.models.traintracks.formats import objects
    from unpuzzle.vision import pixels, reader
    from unpuzzle.vision.draft import Doubt

    picture = pixels.decode(content, reader.LONGEST_SIDE)
    try:
        view = reader.find_puzzle(picture)
    except InputError as error:
        return {"valid": False, "reason": error.cause}
    # Few browsers can show HEIC.
    preview = pixels.scaled(picture, min(1, _PREVIEW_PIXELS / max(picture.shape)))
    seen = {
        "crossings": view.mesh.shares_of(picture),
        "preview": base64.b64encode(pixels.encode(preview, ".jpg")).decode(),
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


def locate(content: bytes) -> dict[str, Any]:
    vision.check_installed()
    from unpuzzle.vision import grid, pixels, reader

    picture = pixels.decode(content, reader.LONGEST_SIDE)
    return {"grids": [mesh.shares_of(picture) for mesh in grid.grids(picture, thorough=False)]}
