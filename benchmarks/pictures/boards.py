"""A seed makes a Boggle board, and a picture of it: dice in a tray, or a game on a phone."""

from collections.abc import Mapping
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from benchmarks.pictures import camera
from unpuzzle.models.boggle.advice.generate import DICE

Rows = list[list[str | None]]

_CELL = 120
#: Ghostscript's. None is among those with which the reader compares letters.
FONTS = Path("/usr/share/fonts/opentype/urw-base35")
_BOLD = ["NimbusSans-Bold", "URWGothic-Demi", "NimbusSansNarrow-Bold", "NimbusSans-Regular"]
_ANY = [*_BOLD, "URWGothic-Book", "C059-Bold", "URWBookman-Demi"]
#: The window, a tile and its letter.
_THEMES = [
    ("#fff", "#eee", "#222"),
    ("#222", "#333", "#fff"),
    ("#2a6", "#ebc27d", "#210"),
    ("#17a", "#fff", "#111"),
    ("#fee", "#c33", "#fff"),
    ("#f8f8d8", "#f8f8d8", "#333"),
]
_BONUSES = {"DL": "2l", "TL": "3l", "DW": "2w", "TW": "3w"}
#: A badge, and a tile that takes its colour.
_BADGE_COLOURS = {
    "DL": ("#3a3", "#beb"),
    "TL": ("#27d", "#bdf"),
    "DW": ("#e90", "#fe9"),
    "TW": ("#d22", "#fbb"),
}


class Sample(NamedTuple):
    rows: Rows
    content: bytes
    bonuses: Mapping[tuple[int, int], str] = {}


def font(name: str, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONTS / f"{name}.otf", size)


def _rolled(width: int, height: int, chance: Random) -> Rows:
    faces = ([chance.choice(chance.choice(DICE)) for _ in range(width)] for _ in range(height))
    return [["qu" if face == "q" else face for face in row] for row in faces]


def dice(seed: int, side: int = 0) -> Sample:
    chance = Random(f"dice {seed}")
    count = chance.choice([4, 4, 4, 5, 6])
    rows, face = _rolled(count, count, chance), chance.choice(_BOLD)
    tray = chance.choice(["#e91", "#15a", "#222", "#b22"])
    colour, ink = chance.choice([("#f4f0e6", "#111"), ("#fff", "#139"), ("#d9b47c", "#124")])
    size, underlines = chance.uniform(0.5, 0.68) * _CELL, chance.random() < 0.5
    image = Image.new("RGB", ((count + 2) * _CELL,) * 2, "#654")
    box = 0.7 * _CELL, 0.7 * _CELL, image.width - 0.7 * _CELL, image.height - 0.7 * _CELL
    ImageDraw.Draw(image).rounded_rectangle(box, 30, tray)
    for row, tiles in enumerate(rows):
        for col, tile in enumerate(map(str, tiles)):
            draw = ImageDraw.Draw(die := Image.new("RGBA", (_CELL, _CELL)))
            draw.rounded_rectangle((10, 10, 110, 110), 20, "#998")
            draw.rounded_rectangle((14, 14, 106, 106), chance.choice([24, 40]), colour)
            draw.text((60, 60), tile.capitalize(), ink, font(face, size / len(tile) ** 0.45), "mm")
            if underlines and tile in "mwz":
                draw.line((42, 66 + 0.42 * size, 78, 66 + 0.42 * size), ink, 4)
            die = die.rotate(
                90 * chance.randrange(4) + chance.gauss(0, 3), Image.Resampling.BICUBIC
            )
            x, y = ((n + 1) * _CELL + chance.randint(-7, 7) for n in (col, row))
            image.paste(die, (x, y), die)
    photo = camera.photographed(image, chance, side or chance.randint(350, 1200), fill=0.9)
    return Sample(rows, camera.saved(photo, "JPEG", quality=chance.randint(55, 90)))


def screen(seed: int) -> Sample:
    """With points and badges on the tiles, gaps, and text around."""
    chance = Random(f"screen {seed}")
    width = chance.choice([3, 4, 4, 4, 5, 5, 6, 8, 10])
    rows = _rolled(width, chance.choice([width, width, chance.randint(3, 10)]), chance)
    if width > 4 and chance.random() < 0.4:
        for row, col in (0, 0), (0, -1), (-1, 0), (-1, -1), (1, 2):
            rows[row][col] = None
    (paper, colour, ink), face = chance.choice(_THEMES), chance.choice(_ANY)
    has_points, has_badges, is_small = (chance.random() < share for share in (0.4, 0.3, 0.1))
    size, gap = chance.uniform(0.35, 0.7) * _CELL, chance.randint(0, 10)
    draw = ImageDraw.Draw(
        image := Image.new("RGB", (width * _CELL + 40, (len(rows) + 5) * _CELL), paper)
    )
    bonuses = {}
    text = "#888" if paper == colour else colour
    draw.text((30, 40), "WORDS 12   SCORE 3400", text, font(face, 38))
    draw.text(
        (30, image.height - 200), "TEAR  RATE  STARE\nHint     New game", text, font(face, 44)
    )
    for row, tiles in enumerate(rows):
        for col, tile in enumerate(tiles):
            if tile is None:
                continue
            x, y = 20 + col * _CELL, (row + 2) * _CELL
            draw.rounded_rectangle(
                (x + gap, y + gap, x + _CELL - gap, y + _CELL - gap), 2 * gap, colour, "#999"
            )
            letter = tile if is_small else tile.capitalize()
            draw.text((x + 60, y + 60), letter, ink, font(face, size / len(tile) ** 0.45), "mm")
            if has_points:
                draw.text((x + 98, y + 24), chance.choice("1112348"), ink, font(face, 20), "mm")
            if has_badges and chance.random() < 0.25:
                draw.ellipse(
                    (x - 2, y - 2, x + 36, y + 36), chance.choice(["#d22", "#27c", "#2a4"])
                )
                label = chance.choice(["DL", "TW"])
                draw.text((x + 17, y + 17), label, "white", font(face, 18), "mm")
                bonuses[row, col] = _BONUSES[label]
    scale = chance.uniform(0.5, 1.3)
    image = image.resize((round(image.width * scale), round(image.height * scale)))
    return Sample(rows, camera.saved(image, chance.choice(["PNG", "JPEG"])), bonuses)


def ruzzle(seed: int) -> Sample:
    """Badges as discs, pills or bare text, on tiles that may take their colour or a rim of it."""
    chance = Random(f"ruzzle {seed}")
    rows, face = _rolled(4, 4, chance), chance.choice(_BOLD)
    paper, colour = chance.choice(["#17a", "#024", "#ddd"]), chance.choice(["#fff", "#fd9", "#eee"])
    shape, dress = (
        chance.choice(["disc", "disc", "pill", "bare"]),
        chance.choice(["rim", "tint", ""]),
    )
    gap, inset, size = chance.randint(4, 9), chance.randint(13, 22), chance.randint(15, 20)
    left, is_in_digits = chance.choice([inset, inset, _CELL - inset]), chance.random() < 0.4
    places = chance.sample([(r, c) for r in range(4) for c in range(4)], chance.randint(2, 7))
    labels = {place: chance.choice([*_BONUSES]) for place in places}
    draw = ImageDraw.Draw(image := Image.new("RGB", (4 * _CELL + 40, 8 * _CELL), paper))
    draw.text((30, 60), "1:47      ROUND 3      215", "#999", font(face, 36))
    for row, col in product(range(4), repeat=2):
        x, y, label = 20 + col * _CELL, (row + 2) * _CELL, labels.get((row, col))
        bold, pale = _BADGE_COLOURS[label] if label else (None, None)
        box = x + gap, y + gap, x + _CELL - gap, y + _CELL - gap
        fill = pale if label and dress == "tint" else colour
        draw.rounded_rectangle(box, 16, fill, bold if dress == "rim" else None, 5)
        tile = str(rows[row][col]).capitalize()
        draw.text((x + 60, y + 62), tile, "#111", font(face, 62 / len(tile) ** 0.45), "mm")
        value = chance.choice(["1", "1", "2", "3", "4", "8", "10"])
        draw.text((x + (96 if left < 60 else 24), y + 24), value, "#111", font(face, 19), "mm")
        if label:
            text = _BONUSES[label].upper() if is_in_digits else label
            x, y = (x + 32, y + 103 - gap) if shape == "bare" else (x + left, y + inset)
            wide, high = 1.1 * size, (1.1 if shape == "disc" else 0.7) * size
            if shape != "bare":
                draw.rounded_rectangle((x - wide, y - high, x + wide, y + high), high, bold)
            draw.text((x, y), text, bold if shape == "bare" else "white", font(face, size), "mm")
    scale = chance.uniform(0.7, 2)
    image = image.resize((round(image.width * scale), round(image.height * scale)))
    bonuses = {place: _BONUSES[label] for place, label in labels.items()}
    return Sample(rows, camera.saved(image, chance.choice(["PNG", "JPEG"])), bonuses)
