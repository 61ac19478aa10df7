"""Writes docs/solvers-and-search.md and its plots."""

import random
from collections import Counter
from pathlib import Path
from typing import Any

import click

import unpuzzle
from benchmarks.boggle import rolled
from benchmarks.measure import markdown
from unpuzzle.lab.summary import notes, summary_table

DOCS = Path(__file__).parent.parent / "docs"
TIME_LIMIT = 2


def puzzles(data: Path) -> dict[str, list[Any]]:
    published, sparse = (
        list(unpuzzle.load_all("traintracks", data / f"traintracks/{name}.jsonl"))
        for name in ("published", "sparse")
    )
    chance = random.Random(0)
    boards = [rolled(side, chance) for side in (3, 4, 5, 6, 8, 10, 15, 20, 30) for _ in range(2)]
    return {
        "traintracks": published[::3] + [p for p in sparse if p.width < 20][::3],
        "pegs": list(unpuzzle.load_all("pegs", data / "pegs/problems.jsonl"))[::4],
        "boggle": [unpuzzle.parse("boggle", board) for board in boards],
    }


def section(comparison: unpuzzle.Comparison) -> str:
    if comparison.disagreements:
        raise SystemExit(f"the engines disagree on {comparison.disagreements}")
    plot = f"pictures/compare-{comparison.kind.name}.png"
    unpuzzle.save_report(comparison, DOCS / plot)
    decided = ([t for t in trials if t.seconds] for trials in comparison.by_puzzle())
    wins = Counter(min(ts, key=lambda t: t.seconds or 0).result.engine for ts in decided if ts)
    headings, rows = summary_table(comparison)
    rows.insert(1, ["fastest on", *(str(wins[engine]) for engine in comparison.engines)])
    return f"![Three plots of the times]({plot})\n\n{markdown(headings, rows)}"


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
def main(data: Path) -> None:
    done = {kind: unpuzzle.compare(ps, time_limit=TIME_LIMIT) for kind, ps in puzzles(data).items()}
    template = Path(__file__).with_suffix(".md").read_text(encoding="utf-8")
    page = template.format(
        conditions="\n".join(notes(done["traintracks"])[-2:]),
        **{kind: section(comparison) for kind, comparison in done.items()},
    )
    (DOCS / "solvers-and-search.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
