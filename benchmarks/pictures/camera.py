"""Sets a drawn puzzle on a page, and spoils it as a phone's camera would."""

import io
from random import Random

import cv2
import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageDraw

from benchmarks.pictures.styles import FONTS, font
from unpuzzle.vision.pixels import Pixels

_WORDS = "Lay a track from A to B so that 1 train can run No 2481 puzzle row 7 column Friday 12"
#: For each EXIF orientation, how the pixels are stored.
_STORED = {
    3: Image.Transpose.ROTATE_180,
    6: Image.Transpose.ROTATE_90,
    8: Image.Transpose.ROTATE_270,
}


def on_a_page(puzzle: Image.Image, chance: Random) -> Image.Image:
    """With a heading, text all around, and at times a piece of another grid."""
    unit, paper = max(puzzle.size) // 12, puzzle.getpixel((0, 0))
    page = Image.new("RGB", (puzzle.width + 6 * unit, puzzle.height + 6 * unit), paper)
    draw, ink = ImageDraw.Draw(page), "#222" if np.array(puzzle)[0, 0].mean() > 128 else "#ddd"
    face = font(chance.choice(FONTS), unit * 0.36)
    for y in range(0, page.height, unit // 2):
        draw.text((0, y), " ".join(chance.choices(_WORDS.split(), k=40)), ink, face)
    draw.rectangle((3 * unit, 2 * unit, page.width - 3 * unit, 3 * unit), paper)
    draw.text((3 * unit, 2 * unit), "Train Tracks 307", ink, font(chance.choice(FONTS), unit * 0.8))
    if chance.random() < 0.3:
        side = round(unit * 0.65)
        for row, col in np.ndindex(9, 4):
            x, y = col * side, 3 * unit + row * side
            draw.rectangle((x, y, x + side, y + side), paper, ink, 2)
            draw.text((x + side / 2, y + side / 2), chance.choice("123456     "), ink, face, "mm")
    page.paste(puzzle, (3 * unit, 3 * unit))
    return page


def photographed(page: Image.Image, chance: Random, side: int, fill: float = 1.05) -> Image.Image:
    """`side` is the photo's shorter side, and `fill` the share of it that the page spans."""
    pixels = _folded(np.array(page, np.float32), chance)
    longer = max(page.size)
    if (shrink := side * fill / longer) < 1:
        pixels = cv2.GaussianBlur(pixels, (0, 0), 0.4 / shrink)
    size = chance.choice([(side, side * 4 // 3), (side * 4 // 3, side)])
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * page.size
    angle = np.radians(chance.uniform(-20, 20))
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    tilt = np.array([chance.uniform(-0.3, 0.3) for _ in "xy"]) / longer
    centred = corners - corners.mean(axis=0)
    seen = (centred / (1 + centred @ tilt)[:, None]) @ turn * shrink + np.divide(size, 2)
    perspective = cv2.getPerspectiveTransform(corners.astype(np.float32), seen.astype(np.float32))
    table = [chance.uniform(40, 160) * tone for tone in (1, 0.8, 0.6)]
    pixels = cv2.warpPerspective(pixels, perspective, size, borderValue=table)
    pixels = cv2.GaussianBlur(_lit(pixels, chance), (0, 0), chance.uniform(0.4, 1.1) * side / 1000)
    noise = np.random.default_rng(chance.getrandbits(32)).normal(size=(*pixels.shape[:2], 1))
    return Image.fromarray(np.clip(pixels + noise * chance.uniform(1, 5), 0, 255).astype(np.uint8))


def _across_a_line(pixels: Pixels, chance: Random) -> Pixels:
    """Each pixel's signed distance from a random line, as a share of the picture."""
    y, x = np.indices(pixels.shape[:2], np.float32) / max(pixels.shape)
    angle = chance.uniform(0, 2 * np.pi)
    distance = x * np.cos(angle) + y * np.sin(angle)
    return (distance - distance.mean() + chance.uniform(-0.2, 0.2)).astype(np.float32)  # type: ignore[no-any-return]


def _folded(pixels: Pixels, chance: Random) -> Pixels:
    distance = _across_a_line(pixels, chance)
    lift = np.exp(-abs(distance) / 0.15) * max(pixels.shape)
    y, x = np.indices(pixels.shape[:2], np.float32)
    x, y = (axis + lift * chance.uniform(-0.012, 0.012) for axis in (x, y))
    shade = 1 - chance.uniform(0, 0.15) * np.exp(-abs(distance) / 0.04) * (distance > 0)
    return cv2.remap(pixels, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE) * shade[..., None]


def _lit(pixels: Pixels, chance: Random) -> Pixels:
    """Greyish print in tinted, uneven light, with the edge of a shadow across it."""
    slope = 1 + chance.uniform(0, 0.4) * _across_a_line(pixels, chance)
    edge = np.tanh(_across_a_line(pixels, chance) / chance.uniform(0.005, 0.08))
    light = slope * (1 - chance.uniform(0, 0.25) * (1 + edge)) * chance.uniform(0.55, 0.9)
    tint = np.array([1, chance.uniform(0.9, 1), chance.uniform(0.75, 1)], np.float32)
    return (pixels * 0.88 + 30) * light[..., None] * tint  # type: ignore[no-any-return]


def saved(image: Image.Image, format: str, orientation: int = 1, quality: int = 80) -> bytes:
    pillow_heif.register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    stored = image.transpose(_STORED[orientation]) if orientation in _STORED else image
    stored.save(stream := io.BytesIO(), format, exif=exif.tobytes(), quality=quality)
    return stream.getvalue()
