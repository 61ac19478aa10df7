"""A batch of 8×8 Train Tracks puzzles, in one process and in two."""

import tempfile
from itertools import cycle, islice
from pathlib import Path

import click

import unpuzzle
from benchmarks.measure import SOLVE, process, table


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    published = unpuzzle.load_all("traintracks", data / "traintracks/published.jsonl")
    lines = [unpuzzle.convert(p, "json") for p in published if p.width == p.height == 8]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for count in 500, 10_000:
            (batch := Path(folder, "batch.jsonl")).write_text(
                "\n".join(islice(cycle(lines), count))
            )
            one, two = (process(SOLVE, "traintracks", batch, "--json", "--jobs", n) for n in (1, 2))
            rows.append([f"{count:,}", one, two, f"{one.seconds / two.seconds:.2f}×"])
    table(["Puzzles", "`--jobs 1`", "`--jobs 2`", "Faster by"], rows)


if __name__ == "__main__":
    main()
