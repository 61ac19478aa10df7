"""Times puzzlekit on JSON lines from standard input, in its own environment."""

import json
import sys
import time
from importlib import import_module


def seconds(kind: str, rows: list[list[str]]) -> float:
    lines = [" ".join(token.replace(".", "-") for token in row) for row in rows]
    text, solve = (
        "\n".join([f"{len(rows)} {len(rows[0])}", *lines]),
        import_module("puzzlekit").solve,
    )
    times = []
    for _ in range(3):
        start = time.perf_counter()
        if not solve(text, kind).is_solved:
            raise SystemExit(f"puzzlekit does not solve a {kind}")
        times.append(time.perf_counter() - start)
    return min(times)


if __name__ == "__main__":
    for line in sys.stdin:
        print("seconds", seconds(sys.argv[1], json.loads(line)["rows"]), flush=True)
