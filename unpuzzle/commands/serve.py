"""`solve serve`"""

import sys
import threading
import webbrowser
from pathlib import Path

import click

from unpuzzle.commands import parameters
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.web.server import DEFAULT_HOST, DEFAULT_PORT, serve


@click.command(
    epilog=parameters.examples("solve serve", "solve serve --host 0.0.0.0 --tls  # for a phone")
)
@click.option(
    "--host",
    default=DEFAULT_HOST,
    show_default=True,
    metavar="H",
    help="Where to listen. Beyond loopback, the address has a token.",
)
@click.option("--port", default=DEFAULT_PORT, show_default=True, metavar="P", help="0 takes any.")
@click.option("--tls", is_flag=True, help="Use HTTPS, which a phone's live camera needs.")
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@parameters.db
def command(host: str, port: int, tls: bool, no_browser: bool, db: Path | None) -> None:
    """Build, play and solve puzzles in the browser."""

    def announce(url: str) -> None:
        print(url)
        is_for_others = "token=" in url
        if tls or is_for_others:
            _show_qr_code(url)
        if tls:
            warn("note: the certificate is self-signed, so a browser asks once whether to trust it")
        if tls and not is_for_others:
            warn("note: only this machine can connect; for a phone, add --host 0.0.0.0")
        warn("Press Ctrl-C to stop.")
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    serve(host, port, tls=tls, db=db, on_ready=announce)


def _show_qr_code(url: str) -> None:
    import segno

    sys.stdout.flush()
    segno.make_qr(url).terminal(sys.stderr, border=2, compact=not Terminal().style.ascii)
