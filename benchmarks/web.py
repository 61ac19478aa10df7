"""The JSON API of `solve serve`: one client, many at once, and one beside hard puzzles."""

import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

import httpx

import unpuzzle
from benchmarks.measure import SOLVE, spread, table
from benchmarks.sparse_tracks import sparse_puzzle
from unpuzzle.models.traintracks import KIND

REQUESTS = 50


@contextmanager
def server() -> Iterator[str]:
    command = [SOLVE, "serve", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            yield process.stdout.readline().partition("?")[0]
        finally:
            process.terminate()


def client(url: str) -> list[tuple[float, bool]]:
    """For each request, its seconds and whether it was answered with a solution."""
    outcomes = []
    with httpx.Client(timeout=60, trust_env=False) as connection:
        for _ in range(REQUESTS):
            start = time.perf_counter()
            answer = connection.post(url, json={"puzzle": KIND.example}).json()
            outcomes.append((time.perf_counter() - start, answer["status"] == "solved"))
    return outcomes


def main() -> None:
    puzzle = unpuzzle.parse("traintracks", KIND.example)
    direct = median(unpuzzle.solve(puzzle, threads=1).seconds for _ in range(REQUESTS))
    hard = {"puzzle": unpuzzle.convert(sparse_puzzle(20, 0), "json"), "engine": "dfs"}
    rows = []
    with server() as root, ThreadPoolExecutor(22) as threads:
        url = f"{root}api/v1/traintracks/solve"
        time.sleep(15)  # The workers warm up.
        for clients, busy in (1, 0), (20, 0), (1, 2):
            for _ in range(busy):
                threads.submit(httpx.post, url, json=hard, timeout=60, trust_env=False)
            runs = threads.map(client, [url] * clients)
            times, solved = zip(*(outcome for run in runs for outcome in run), strict=True)
            errors = f"{solved.count(False)} of {len(solved):,}"
            rows.append(
                [clients, busy, spread(times, 60), f"{median(times) / direct:.1f}×", errors]
            )
    table(["Clients", "Hard puzzles", "Median / worst", "Against `solve()`", "Errors"], rows)


if __name__ == "__main__":
    main()
