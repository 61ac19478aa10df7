"""A scene as the content of a file."""

import io

from unpuzzle.drawing.scene import Scene


def rendered(scene: Scene, format: str) -> bytes:
    if format == "svg":
        return scene.svg().encode()
    from unpuzzle.drawing.raster import write_png

    write_png(scene, stream := io.BytesIO())
    return stream.getvalue()
