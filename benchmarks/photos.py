"""Reading synthetic pictures: how often it is exact, what it costs, and the live view's rate."""

import shutil
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path
from random import Random

import click
from playwright.sync_api import sync_playwright

import unpuzzle
from benchmarks.measure import SOLVE, process, table
from benchmarks.pictures import camera, film
from benchmarks.pictures.samples import is_the_same, sample
from benchmarks.pictures.styles import HELD_OUT, STYLES, rails
from benchmarks.web import server
from unpuzzle.models.traintracks import KIND
from unpuzzle.models.traintracks.photo.reader import read

FATES = "Exact", "Exact, with a note", "Refused", "Wrong, with a note", "Wrong, in silence"
_WATCH = """() => new Promise((resolve) => {
  const [canvas, seen] = [document.querySelector("canvas"), []];
  const note = () => seen.push(canvas.ariaLabel.includes("solution"));
  new MutationObserver(note).observe(canvas, { attributeFilter: ["aria-label"] });
  setTimeout(() => resolve(seen), 10000);
})"""


def fate(style: str, seed: int) -> str:
    true, content = sample(style, seed)
    try:
        puzzle = read(content, "sample")
    except unpuzzle.InputError:
        return "Refused"
    is_noted = bool(puzzle.photo and puzzle.photo.notes)
    return FATES[is_noted] if is_the_same(puzzle, true) else FATES[4 - is_noted]


def accuracy(count: int, first_seed: int) -> None:
    styles = list(islice(cycle(STYLES), count))
    with ProcessPoolExecutor() as pool:
        fates = list(pool.map(fate, styles, range(first_seed, first_seed + count)))
    tally = Counter(zip(styles, fates, strict=True))
    groups = {style + " (held out)" * (style == HELD_OUT): [style] for style in STYLES}
    table(
        ["Style", *FATES],
        (
            [name, *(sum(tally[style, each] for style in group) for each in FATES)]
            for name, group in (groups | {"all": [*STYLES]}).items()
        ),
    )


def speed(folder: Path) -> None:
    chance = Random(0)
    page = camera.on_a_page(rails(unpuzzle.parse("traintracks", KIND.example), chance), chance)
    (photo := folder / "photo.jpg").write_bytes(
        camera.saved(camera.photographed(page, chance, 3000), "JPEG")
    )
    runs: dict[str, list[object]] = {
        "As text": [KIND.example],
        "From a 12-megapixel JPEG": [photo],
        "With `--picture`": [photo, "--picture", folder / "solved.png"],
    }
    costs = {name: process(SOLVE, "traintracks", *run, repeat=3) for name, run in runs.items()}
    rows = ([name, c, f"{c.seconds / costs['As text'].seconds:.1f}×"] for name, c in costs.items())
    table(["An 8×8, whole command", "Cost", "Against text"], rows)

    with server() as url, sync_playwright() as driver:
        flags = film.camera_flags(page, folder)
        tab = driver.chromium.launch(
            executable_path=shutil.which("chromium"), args=flags
        ).new_page()
        tab.goto(f"{url}#traintracks/photo")
        tab.wait_for_timeout(15_000)  # The workers warm up.
        tab.get_by_role("button", name="Live camera").click()
        tab.get_by_role("img", name="with the solution").wait_for()
        seen = tab.evaluate(_WATCH)
    rates = [30, f"{len(seen) / 10:.0f}", f"{sum(seen) / len(seen):.0%}"]
    table(["Camera's frames a second", "Shown", "With the track on them"], [rates])


@click.command(help=__doc__)
@click.option("--count", default=200)
@click.option("--first-seed", default=5000)
def main(count: int, first_seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        speed(Path(folder))
    if count:
        accuracy(count, first_seed)


if __name__ == "__main__":
    main()
