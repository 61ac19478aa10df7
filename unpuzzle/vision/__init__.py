"""Train Tracks from a photo or a screenshot. The libraries load only when there is one to read."""

from importlib.util import find_spec

from unpuzzle.core.errors import InputError

#: The kind of puzzle that can be read.
KIND = "traintracks"
_LIBRARIES = "cv2", "onnxruntime", "PIL", "pillow_heif", "rapidocr"


def check_installed() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise InputError("reading a picture needs the extra `photo`: pip install 'unpuzzle[photo]'")
