"""A film of a page that sways before the camera, for Chromium to play as its own."""

import math
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from unpuzzle.vision.pixels import Points

SIZE, FRAMES = (960, 720), 120


def pose(page: Image.Image, frame: int) -> Points:
    """The perspective from the page to a frame. The film is a loop."""
    phase = 2 * math.pi * frame / FRAMES
    scale = (0.68 + 0.05 * math.sin(2 * phase)) * SIZE[1] / max(page.size)
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), 12 * math.sin(phase), scale), (0, 0, 1)])
    turn[2, :2] = np.array([math.cos(phase), math.sin(2 * phase)]) * 0.12 / max(page.size)
    middle = SIZE[0] / 2 + 130 * math.cos(phase), SIZE[1] / 2 + 35 * math.sin(2 * phase)
    return np.asarray(_shift(*middle) @ turn @ _shift(-page.width / 2, -page.height / 2))


def _shift(x: float, y: float) -> Points:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]])


def camera_flags(page: Image.Image, folder: Path) -> list[str]:
    """Writes the film, and gives the flags that make Chromium show it at 30 frames a second."""
    pixels = cv2.cvtColor(np.array(page), cv2.COLOR_RGB2BGR)
    with (path := folder / "camera.mjpeg").open("wb") as film:
        for frame in range(FRAMES):
            seen = cv2.warpPerspective(pixels, pose(page, frame), SIZE, borderValue=(90, 90, 90))
            film.write(cv2.imencode(".jpg", cv2.GaussianBlur(seen, (0, 0), 0.7))[1].tobytes())
    return [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={path}",
    ]
