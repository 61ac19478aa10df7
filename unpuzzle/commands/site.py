"""`solve site FOLDER`"""

from pathlib import Path

import click

from unpuzzle.commands import parameters
from unpuzzle.commands.terminal import warn


@click.command(
    epilog=parameters.examples("solve site public", "python3 -m http.server -d public  # to try it")
)
@click.argument("folder", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Write the web app as a static site that works offline.

    Building needs Node.js and pip. Visitors need only a browser.
    """
    from unpuzzle.web.site.build import build

    size = build(folder, lambda step: warn(f"{step}..."))
    print(f"Wrote a site of {size / 1e6:.1f} MB in {folder}. Any static host can serve it.")
