"""Each stated limit, at it and just past it, under a cap on memory and on time. Linux only."""

import json
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.boggle import rolled
from benchmarks.measure import SOLVE, table
from benchmarks.scaling import field, snake

GIGABYTES, SECONDS = 2, 90
MEGABYTE = 2**20
PHOTO = Path(__file__).parent.parent / "docs/pictures/photo.jpg"


def cases(path: Path) -> Iterator[tuple[str, list[object]]]:
    """Each case writes its input to `path`, and gives the arguments."""
    for side in 197, 201:
        grid = snake(side) if side < 200 else json.dumps({"cols": [0] * side, "rows": [0] * side})
        path.write_text(grid)
        yield f"Train Tracks, {side}×{side}", ["traintracks", path]
        yield "The same, exported", ["export", "traintracks", path, "-o", path.with_name("out")]
    for rows in 25, 26:
        path.write_text(field(rows))
        yield f"Pegs, {16 * rows} holes", ["pegs", path]
    path.write_text("\n".join(["." + "x" * 19] + ["x" * 20] * 19))
    yield "Pegs, 400 holes, full, exported", ["export", "pegs", path, "-o", path.with_name("out")]
    for side in 2000, 2001:
        path.write_text(rolled(side, Random(0)))
        yield f"Boggle, {side}×{side}", ["boggle", path, "--score-only"]
    for size in 256 * MEGABYTE, 256 * MEGABYTE + 1:
        past = "over " * (size > 256 * MEGABYTE)
        path.write_bytes(b"x" * size)
        yield f"A puzzle file of {past}256 MB, on one line", ["pegs", path]
        path.write_bytes((b"arm\nbear\nminers\n" * (size // 16 + 1))[:size])
        yield f"A word list of {past}256 MB", ["boggle", "arm/bes/nim", "--words", path]
    for width in 9400, 9500:
        Image.open(PHOTO).resize((width, width * 3 // 4)).save(path, "JPEG")
        name = f"A picture of {width * width * 0.75 / 1e6:.1f} megapixels, with `--picture`"
        yield name, ["traintracks", path, "--picture", path.with_name("out.png")]


def capped(arguments: list[object]) -> list[object]:
    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (GIGABYTES * 2**30,) * 2)

    start, command = time.perf_counter(), ["timeout", SECONDS, SOLVE, *arguments]
    finished = subprocess.run(
        list(map(str, command)),
        capture_output=True,
        text=True,
        preexec_fn=cap,
        env=os.environ | {"UNPUZZLE_CACHE": os.devnull},
    )
    outcome = "traceback" if "Traceback" in finished.stderr else finished.returncode
    return [outcome, f"{time.perf_counter() - start:.1f} s"]


def slow_jobs(path: Path) -> Iterator[tuple[str, list[object]]]:
    path.write_text(snake(197))
    for job in "traintracks", "traintracks --engine sat", "hint traintracks", "grade traintracks":
        yield f"`{job}`, 197×197", [*job.split(), path]
    path.write_text("\n".join(["x" * 20] * 8 + ["x" * 9 + "." + "x" * 10] + ["x" * 20] * 11))
    for job in "pegs", "pegs --engine sat", "hint pegs":
        yield f"`{job}`, 400 holes", [*job.split(), path]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "input")
        rows = ([name, *capped(arguments)] for name, arguments in cases(path))
        table([f"Within {GIGABYTES} GB", "Exit code", "Time"], rows)
        rows = ([name, *capped([*job, "--time-limit", 1])] for name, job in slow_jobs(path))
        table(["`--time-limit 1`", "Exit code", "Time"], rows)


if __name__ == "__main__":
    main()
