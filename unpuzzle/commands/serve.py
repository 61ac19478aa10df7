"""`solve serve`"""

import html
import sys
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from unpuzzle.commands import parameters
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.web.server import DEFAULT_HOST, DEFAULT_PORT, run

if TYPE_CHECKING:
    from unpuzzle.web.listener import Listener


@click.command(
    epilog=parameters.examples("solve serve", "solve serve --host 0.0.0.0  # for a phone")
)
@click.option(
    "--host",
    default=DEFAULT_HOST,
    show_default=True,
    metavar="H",
    help="Where to listen. Beyond loopback, every request needs the address's token.",
)
@click.option("--port", default=DEFAULT_PORT, show_default=True, metavar="P", help="0 takes any.")
@click.option("--tls/--no-tls", default=None, help="Use HTTPS, as is the default beyond loopback.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@parameters.db
def command(host: str, port: int, tls: bool | None, no_browser: bool, db: Path | None) -> None:
    """Build, play and solve puzzles in the browser."""

    def announce(listener: "Listener") -> None:
        print(listener.url)
        if not listener.is_loopback:
            _show_qr_code(listener.url)
        if listener.scheme == "https":
            warn("note: the certificate is self-signed, so a browser asks once whether to trust it")
            if listener.is_loopback:
                warn("note: only this machine can connect; for a phone, add --host 0.0.0.0")
        elif not listener.is_loopback:
            warn("note: without HTTPS, anyone who can watch the network can read the token")
        if not no_browser:
            warn("If no page opens, paste that address into a browser.")
            with suppress(OSError):
                page = until_stopped.enter_context(_page_leading_to(listener.url))
                threading.Thread(target=webbrowser.open, args=[page.as_uri()], daemon=True).start()
        warn("Press Ctrl-C to stop.")

    with ExitStack() as until_stopped:
        run(host, port, tls, db, announce)


@contextmanager
def _page_leading_to(url: str) -> Iterator[Path]:
    """A file that only this user can read. Anyone can read the browser's command line."""
    # Ubuntu's browsers are snaps, which see neither /tmp nor hidden folders.
    within = Path.home() if (Path.home() / "snap").is_dir() else None
    with TemporaryDirectory(prefix="unpuzzle-", dir=within) as folder:
        page = Path(folder, "open.html")
        refresh = f'<meta http-equiv="refresh" content="0; url={html.escape(url)}">'
        page.write_text(f'<!doctype html><meta charset="utf-8">{refresh}', encoding="utf-8")
        yield page


def _show_qr_code(url: str) -> None:
    import segno

    sys.stdout.flush()
    segno.make_qr(url).terminal(sys.stderr, border=2, compact=not Terminal().style.ascii)
