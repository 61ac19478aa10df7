"""Scenes on A4 pages of a PDF."""

from collections.abc import Mapping, Sequence
from typing import BinaryIO

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure

from unpuzzle.drawing.raster import paint
from unpuzzle.drawing.scene import Scene

# In inches.
_WIDTH, _HEIGHT = 8.27, 11.69
_MARGIN, _HEADING, _CAPTION, _GAP = 0.55, 0.45, 0.3, 0.25
_LARGEST_UNIT = 0.75
#: The widest scene that still leaves room to write when there are two across.
_HALF_PAGE_UNITS = 13


def write_booklet(parts: Mapping[str, Sequence[Scene]], stream: BinaryIO) -> None:
    """Each part starts a page under its heading, and numbers its scenes from 1."""
    with PdfPages(stream, metadata={"Creator": "Unpuzzle", "CreationDate": None}) as pdf:
        for heading, scenes in parts.items():
            small = all(max(scene.width, scene.height) <= _HALF_PAGE_UNITS for scene in scenes)
            across, down = (2, 2) if small else (1, 1)
            numbered = list(enumerate(scenes, 1))
            for first in range(0, len(scenes), across * down):
                page = Figure(figsize=(_WIDTH, _HEIGHT))
                page.text(_MARGIN / _WIDTH, 1 - _MARGIN / _HEIGHT, heading, size=18, va="top")
                page.text(0.5, 0.025, str(pdf.get_pagecount() + 1), size=9, ha="center")
                for slot, (number, scene) in enumerate(numbered[first : first + across * down]):
                    _place(page, scene, number, divmod(slot, across), (down, across))
                pdf.savefig(page)


def _place(
    page: Figure, scene: Scene, number: int, slot: tuple[int, int], slots: tuple[int, int]
) -> None:
    width = (_WIDTH - 2 * _MARGIN + _GAP) / slots[1]
    height = (_HEIGHT - 2 * _MARGIN - _HEADING) / slots[0]
    left, top = _MARGIN + slot[1] * width, _HEIGHT - _MARGIN - _HEADING - slot[0] * height
    unit = min(
        (width - _GAP) / scene.width, (height - _CAPTION - _GAP) / scene.height, _LARGEST_UNIT
    )
    page.text(
        left / _WIDTH,
        top / _HEIGHT,
        f"{number}. {scene.title}",
        size=10,
        va="top",
        parse_math=False,
    )
    bottom = top - _CAPTION - scene.height * unit
    frame = (
        left / _WIDTH,
        bottom / _HEIGHT,
        scene.width * unit / _WIDTH,
        scene.height * unit / _HEIGHT,
    )
    paint(page.add_axes(frame), scene, unit)
