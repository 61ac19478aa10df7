"""Boggle: the kernel and the whole command beside a trie in C, and large boards."""

import os
import random
import re
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import click

import unpuzzle
from benchmarks.measure import SOLVE, process, table
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.advice.generate import DICE
from unpuzzle.models.boggle.engines.scores import totals
from unpuzzle.models.boggle.words.lexicon import lexicon_of

DENSEST = "pers/latg/sine/ters"
BIG_LIST = "/usr/share/dict/american-english-insane"
ROUNDS = 3


def rolled(side: int, chance: random.Random) -> str:
    dice = chance.sample(DICE, 16) if side == 4 else chance.choices(DICE, k=side * side)
    letters = "".join(map(chance.choice, dice))
    return "/".join(letters[at : at + side] for at in range(0, len(letters), side))


def kernel(boards: list[str], words: Path, baseline: Path) -> list[str]:
    puzzles = list(unpuzzle.load_all("boggle", "\n".join(boards), words=words))
    lexicon = lexicon_of(puzzles[0].rules.words)
    chunks = [puzzles[at : at + 1000] for at in range(0, len(puzzles), 1000)]
    totals(chunks[0], lexicon, Run())
    rates = []
    for _ in range(ROUNDS):
        theirs = subprocess.run(
            [baseline, words], input="\n".join(boards), capture_output=True, text=True
        )
        round = [float(re.findall(r"\d+", theirs.stderr)[0])]
        for threads in 1, 2:
            start = time.perf_counter()
            with ThreadPoolExecutor(threads) as pool:
                results = list(pool.map(lambda chunk: totals(chunk, lexicon, Run()), chunks))
            round.append(len(boards) / (time.perf_counter() - start))
            if [str(score) for rows in results for _, score in rows] != theirs.stdout.split():
                raise SystemExit("the scores differ from the baseline's")
        rates.append(round)
    c, *ours = map(median, zip(*rates, strict=True))
    return [f"{c:,.0f}", *(f"{rate:,.0f} ({rate / c:.2f}×)" for rate in ours)]


def batches(boards: list[str], words: Path, baseline: Path, folder: Path) -> None:
    rows = []
    for count in len(boards) // 10, len(boards):
        (batch := folder / "batch.txt").write_text("\n".join(boards[:count]))
        ours = process(
            SOLVE, "boggle", batch, "--words", words, "--score-only", "--json", repeat=ROUNDS
        )
        c = process(baseline, words, stdin=batch, repeat=ROUNDS)
        rows.append([f"{count:,} boards", c, ours, f"{c.seconds / ours.seconds:.1f}×"])
    table(["Whole process", "C", "`solve boggle --score-only --json`", "Faster by"], rows)


def single_boards(chance: random.Random, folder: Path) -> None:
    rows = []
    for side, big in (50, True), (250, True), (4, False), (250, False), (500, False), (1000, False):
        (board := folder / "board.txt").write_text(rolled(side, chance))
        command = [SOLVE, "boggle", board, "--json", *["--words", BIG_LIST] * big]
        if big:
            command = ["env", f"UNPUZZLE_CACHE={os.devnull}", *command]
        words = "`wamerican-insane`, not cached" if big else "English, cached"
        rows.append([f"{side}×{side}", words, process(*command, repeat=ROUNDS)])
    table(["Board", "Word list", "Whole command"], rows)


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("source", type=click.Path(exists=True, path_type=Path))
def main(data: Path, source: Path) -> None:
    words, chance = data / "boggle/enable2k.txt", random.Random(0)
    boards = [rolled(4, chance) for _ in range(300_000)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        baseline = folder / "baseline"
        subprocess.run(["cc", "-O3", "-march=native", "-o", baseline, source], check=True)
        cases = {"Dice-rolled 4×4": boards[:40_000], f"`{DENSEST}`": [DENSEST] * 8_000}
        table(
            ["Boards a second", "C", "Kernel, one core", "Kernel, two cores"],
            ([case, *kernel(group, words, baseline)] for case, group in cases.items()),
        )
        batches(boards, words, baseline, folder)
        single_boards(chance, folder)


if __name__ == "__main__":
    main()
