"""Finding grids in pictures, and reading marks. Nothing here knows a puzzle."""

from importlib.util import find_spec

from unpuzzle.base.errors import InputError

_LIBRARIES = "cv2", "onnxruntime", "PIL", "pillow_heif", "rapidocr"


def is_installed() -> bool:
    return all(map(find_spec, _LIBRARIES))


def check_installed() -> None:
    if not is_installed():
        raise InputError("reading a picture needs the extra `photo`: pip install 'unpuzzle[photo]'")
