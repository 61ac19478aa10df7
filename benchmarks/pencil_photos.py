"""Reading pencil puzzles: real photos of Sudoku, and pictures of each genre spoilt by a camera."""

import io
import json
import shutil
import statistics
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from time import process_time

import click
import cv2
from PIL import Image, ImageChops

import unpuzzle
from benchmarks.measure import table
from benchmarks.pictures import camera
from unpuzzle.api.writing import picture
from unpuzzle.boards.board import Board
from unpuzzle.boards.forms.tatham import GAMES
from unpuzzle.models import registry

REAL = Path(__file__).parents[2] / "shared/data/sudoku-photos"
SAMPLES = Path(__file__).parents[1] / "puzzles"
FATES = "Exact", "Other clues, same answer", "Refused", "Wrong"
#: The parameters of Tatham's generators.
PRINTED = {
    "sudoku": ["3x3", "2x3", "7j"],
    "akari": ["7x7", "10x10"],
    "fillomino": ["9x7"],
    "hashi": ["7x7m2", "10x10m2"],
    "hitori": ["6x6", "8x8"],
    "kurodoko": ["9x6"],
    "masyu": ["6x6", "8x8"],
    "shikaku": ["7x7", "11x11"],
    "slitherlink": ["7x7t0", "10x10t0"],
}
Sample = tuple[Board, bytes]


def real(held_out: bool) -> Iterator[Sample]:
    """The reader is never tuned on every third."""
    for index, line in enumerate((REAL / "clues.jsonl").read_text().splitlines()):
        if (index % 3 == 2) == held_out:
            entry = json.loads(line)
            yield (
                unpuzzle.parse("sudoku", "/".join(entry["rows"])),
                (REAL / entry["file"]).read_bytes(),
            )


def spoilt(drawing: Image.Image, seed: str) -> bytes:
    chance = Random(seed)
    return camera.saved(
        camera.photographed(camera.on_a_page(drawing, chance), chance, 1200), "JPEG"
    )


def drawn(board: Board) -> Image.Image:
    return Image.open(io.BytesIO(picture(board, "png"))).convert("RGB")


def own(genre: str, seed: int) -> Sample:
    board = unpuzzle.load(genre, SAMPLES / genre / "sample.txt")
    return board, spoilt(drawn(board), f"{genre} {seed}")


def printed(genre: str, seed: int) -> Sample:
    game, parameters = f"sgt-{GAMES[genre]}", PRINTED[genre][seed % len(PRINTED[genre])]

    def run(*command: str, given: bytes = b"") -> bytes:
        return subprocess.run(command, input=given, capture_output=True, check=True).stdout

    identity = run(game, "--generate", "1", f"{parameters}#{seed}")
    smooth = "-dGraphicsAlphaBits=4", "-dTextAlphaBits=4"
    page = run(game, "--print", "1x1", given=identity)
    png = run("gs", "-q", "-sDEVICE=png16m", *smooth, "-r200", "-o", "-", "-", given=page)
    image = Image.open(io.BytesIO(png)).convert("RGB")
    left, top, right, bottom = ImageChops.invert(image).getbbox() or (0, 0, *image.size)
    image = image.crop((left - 30, top - 30, right + 30, bottom + 30))
    return unpuzzle.parse(genre, identity.decode()), spoilt(image, f"printed {genre} {seed}")


def fate(true: Board, content: bytes) -> tuple[str, float]:
    """With the CPU seconds that reading took."""
    photos, started = registry.find(true.kind).photos, process_time()
    assert photos
    try:
        board = photos.read(content, "sample")
    except unpuzzle.InputError:
        return "Refused", process_time() - started
    seconds = process_time() - started
    if board == true:
        return "Exact", seconds
    is_right = unpuzzle.solve(board).solution == unpuzzle.solve(true).solution
    return FATES[1] if is_right else "Wrong", seconds


def row(name: str, samples: Iterable[Sample]) -> list[object]:
    fates, seconds = zip(*(fate(*sample) for sample in samples), strict=True)
    tally, times = Counter(fates), (statistics.median(seconds), max(seconds))
    return [name, len(fates), *(tally[each] for each in FATES), *(f"{t:.1f} s" for t in times)]


@click.command(help=__doc__)
@click.option("--each", default=6, help="Pictures of each genre in each style.")
@click.option("--seed", default=100, help="The first. The reader was tuned on those below 100.")
def main(each: int, seed: int) -> None:
    cv2.setNumThreads(1)
    rows, seeds = [], range(seed, seed + each)
    if REAL.is_dir():
        rows += [row("Newspaper Sudoku, tuned on", real(False))]
        rows += [row("Newspaper Sudoku, held out", real(True))]
    genres = [k.name for k in registry.working() if k.photos and k not in registry.featured()]
    for genre in genres:
        rows.append(row(f"{genre}, our picture", (own(genre, n) for n in seeds)))
        if genre in PRINTED and shutil.which(f"sgt-{GAMES[genre]}") and shutil.which("gs"):
            rows.append(row(f"{genre}, Tatham's print", (printed(genre, n) for n in seeds)))
    table(["Pictures", "Number", *FATES, "Median CPU", "Most"], rows)


if __name__ == "__main__":
    main()
