"""The static site in Chromium: how soon it answers, and how much a plain file host sends."""

import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.measure import SOLVE, chromium, table
from benchmarks.web import server

REPEATS = 5
#: A slow phone, as a multiple of this machine's time.
SLOWER = 4
_SLICE = 0.01  # Seconds.
#: With their holes, in rising order, by which each is told from the one before.
PEG_BOARDS = {"hexagon": 37, "wiegleb": 45}
#: For each page: the button to press, and the words that show its answer.
PAGES = {"traintracks": "Look at", "pegs": "keeps it so", "boggle": "marked tile"}
#: Timed in the page, so that the driver's own delays do not count.
ASK = """async (answer) => {
  const main = document.querySelector("main");
  const deadline = performance.now() + 60_000;
  async function until(test) {
    while (!test()) {
      if (performance.now() > deadline) throw new Error(main.textContent);
      await new Promise((go) => setTimeout(go, 2));
    }
  }
  const hint = () => [...main.querySelectorAll("button")].find((b) => b.textContent === "Hint");
  await until(hint);
  // On the player a second press would only say more of the same hint.
  [...main.querySelectorAll(".adviser ~ * button")].find((b) => b.textContent === "Clear")?.click();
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


@contextmanager
def throttled(processes: list[psutil.Process]) -> Iterator[None]:
    """Chromium's own throttling leaves out workers, so the processes are paused instead."""
    over = threading.Event()

    def to_all(action: Callable[[psutil.Process], None]) -> None:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                action(process)

    def throttle() -> None:
        while not over.wait(_SLICE):
            to_all(psutil.Process.suspend)
            time.sleep(_SLICE * (SLOWER - 1))
            to_all(psutil.Process.resume)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def peg_hints(page: Page, root: str) -> Iterator[list[str]]:
    """From opening a full board to its hint, with the solver loaded, on a slow phone."""
    visit(page, f"{root}#pegs", PAGES["pegs"])
    own = psutil.Process().children(recursive=True)
    renderers = [each for each in own if "--type=renderer" in " ".join(each.cmdline())]

    def cpu_seconds() -> float:
        return float(sum(sum(each.cpu_times()[:2]) for each in renderers if each.is_running()))

    for board, holes in PEG_BOARDS.items():
        before, start = cpu_seconds(), time.perf_counter()
        with throttled(renderers):
            page.goto(f"{root}#pegs?puzzle={board}")
            page.get_by_role("gridcell").nth(holes - 1).wait_for()
            page.evaluate(ASK, PAGES["pegs"])
        waited, used = time.perf_counter() - start, cpu_seconds() - before
        yield [board, f"{waited:.1f} s", f"{used * SLOWER:.1f} s"]


def main() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as name, sync_playwright() as driver, server() as served:
        folder = Path(name)
        subprocess.run([SOLVE, "site", folder / "site"], check=True)
        for kind, answer in PAGES.items():
            with hosting(folder / "site") as host:
                launch = driver.chromium.launch_persistent_context
                browser = launch(folder / kind, executable_path=chromium())
                for label, repeats in ("first", 1), ("repeat", REPEATS):
                    page = browser.pages[0]
                    runs = [visit(page, f"{host.root}#{kind}", answer) for _ in range(repeats)]
                    board, hint, later = map(median, zip(*runs, strict=True))
                    sent = sum(file.stat().st_size for file in host.sent) / repeats / 1e6
                    host.sent.clear()
                    times = [f"{board:.2f} s", f"{hint:.1f} s", f"{later * 1000:.0f} ms"]
                    rows.append([kind, label, f"{sent:.1f} MB", *times])
                if kind == "pegs":
                    slow = list(peg_hints(page, host.root))
                *_, native = visit(page, f"{served}#{kind}", answer)
                rows[-2].append("")
                rows[-1].append(f"{later / native:.1f}×")
                browser.close()
    table(
        ["Page", "Visit", "Sent", "Board", "First hint", "Later hint", "Against the server"], rows
    )
    table(["Peg board", f"Hint, {SLOWER} times slower", f"CPU time × {SLOWER}"], slow)


if __name__ == "__main__":
    main()
