"""The static site in Chromium: how soon it answers, and how much a plain file host sends."""

import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import SOLVE, table
from benchmarks.web import server

REPEATS = 5
#: For each page: the button to press, and the words that show its answer.
PAGES = {"traintracks": "Apply", "pegs": "keeps it so", "boggle": "marked tile"}
#: Timed in the page, so that the driver's own delays do not count.
ASK = """async (answer) => {
  const main = document.querySelector("main");
  async function until(test) {
    while (!test()) {
      if (performance.now() > 60_000) throw new Error(main.textContent);
      await new Promise((go) => setTimeout(go, 2));
    }
  }
  const hint = () => [...main.querySelectorAll("button")].find((b) => b.textContent === "Hint");
  await until(hint);
  const asked = performance.now();
  hint().click();
  await until(() => main.textContent.includes(answer));
  return [asked / 1000, performance.now() / 1000];
}"""


class Host(ThreadingHTTPServer):
    """As plain as a host can be: it compresses nothing and adds no header."""

    def __init__(self, folder: Path, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
        self.root = f"http://127.0.0.1:{self.server_port}/"
        self.sent: list[Path] = []

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A browser may hang up at any time."""


class _Handler(SimpleHTTPRequestHandler):
    server: Host

    def copyfile(self, source: Any, outputfile: Any) -> None:
        self.server.sent.append(Path(source.name))
        super().copyfile(source, outputfile)

    def log_message(self, format: str, *args: Any) -> None:
        pass


@contextmanager
def hosting(folder: Path, port: int = 0) -> Iterator[Host]:
    with Host(folder, port) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def visit(page: Page, url: str, answer: str) -> tuple[float, float, float]:
    """The seconds from the start to the board and to a hint, and those that a later hint takes."""
    page.goto("about:blank")
    page.goto(url, wait_until="commit")
    page.wait_for_selector("main", state="attached")
    board, hint = page.evaluate(ASK, answer)
    time.sleep(3)
    later = [page.evaluate(ASK, answer) for _ in range(REPEATS)]
    return board, hint, median(end - start for start, end in later)


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver, server() as served:
        folder = Path(name)
        subprocess.run([SOLVE, "site", folder / "site"], check=True)
        for kind, answer in PAGES.items():
            with hosting(folder / "site") as host:
                launch = driver.chromium.launch_persistent_context
                browser = launch(folder / kind, executable_path=shutil.which("chromium"))
                for label, repeats in ("first", 1), ("repeat", REPEATS):
                    page = browser.pages[0]
                    runs = [visit(page, f"{host.root}#{kind}", answer) for _ in range(repeats)]
                    board, hint, later = map(median, zip(*runs, strict=True))
                    sent = sum(file.stat().st_size for file in host.sent) / repeats / 1e6
                    host.sent.clear()
                    times = [f"{board:.2f} s", f"{hint:.1f} s", f"{later * 1000:.0f} ms"]
                    rows.append([kind, label, f"{sent:.1f} MB", *times])
                *_, native = visit(page, f"{served}#{kind}", answer)
                rows[-2].append("")
                rows[-1].append(f"{later / native:.1f}×")
                browser.close()
    table(
        ["Page", "Visit", "Sent", "Board", "First hint", "Later hint", "Against the server"], rows
    )


if __name__ == "__main__":
    main()
