"""A picture's file as pixels, the right way up."""

import io
import warnings
from typing import Any

import cv2
import numpy as np
import pillow_heif
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from unpuzzle.base.errors import InputError

#: Rows of grey or RGB values. OpenCV's signatures allow no narrower type.
Pixels = NDArray[Any]
#: Anything whose last axis is (x, y).
Points = NDArray[Any]

MAX_PIXELS = 2**26  # A 64-megapixel phone gives 9248x6944, which is a little over 64 million.
#: More pixels than this add time, and nothing to read.
LONGEST_SIDE = 2000
_TOO_LARGE = "the picture is larger than the limit of 64 megapixels"
#: Keeps the noise of a black screen from counting as contrast.
_BLACK_LEVEL = 24


def decode(content: bytes, longest: int | None = None) -> Pixels:
    """RGB on white, shrunk if need be so that no side is longer than `longest`."""
    pillow_heif.register_heif_opener()
    try:
        with warnings.catch_warnings(action="ignore"):
            return _decoded(content, longest)
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise InputError("it is damaged, or not a PNG, JPEG, GIF, WebP or HEIC picture") from None
    except (InputError, MemoryError):
        raise
    except Exception as error:  # Each codec has errors of its own.
        raise InputError(f"the picture is damaged: {error}") from None


def _decoded(content: bytes, longest: int | None) -> Pixels:
    image: Image.Image = Image.open(
        io.BytesIO(content), formats=["PNG", "JPEG", "WEBP", "HEIF", "GIF"]
    )
    if image.width * image.height > MAX_PIXELS:
        raise InputError(_TOO_LARGE)
    if image.mode.startswith("I"):
        image = image.point(lambda value: value / 256)
    if image.mode not in ("L", "RGB", "RGBA") or "transparency" in image.info:
        image = image.convert("RGBA")
    if longest:
        image.thumbnail((longest, longest), reducing_gap=1)
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode == "RGBA":
        paper = Image.new("RGB", image.size, "white")
        paper.paste(image, mask=image)
        image = paper
    return np.array(image if image.mode == "RGB" else image.convert("RGB"))


def encode(picture: Pixels, extension: str) -> bytes:
    return cv2.imencode(extension, cv2.cvtColor(picture, cv2.COLOR_RGB2BGR))[1].tobytes()


def scaled(picture: Pixels, factor: float) -> Pixels:
    size = [max(1, round(side * factor)) for side in picture.shape[1::-1]]
    return cv2.resize(
        picture, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    )


def lightness(picture: Pixels) -> Pixels:
    """On a log scale, where print has the same contrast in shadow as in light."""
    return cv2.log(picture.astype(np.float32) + _BLACK_LEVEL)


def grey(picture: Pixels) -> Pixels:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
