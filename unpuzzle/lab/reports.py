"""A comparison as a file: CSV, a plot, or one HTML page that needs nothing else."""

import os
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from unpuzzle.base.arguments import typed
from unpuzzle.base.display import html_table
from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.base.files import replacing
from unpuzzle.lab.comparison import Comparison
from unpuzzle.text.table import csv_text

if TYPE_CHECKING:
    from unpuzzle.lab.summary import Table

PLOT_FORMATS = ("svg", "png", "pdf")

_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #27303b; max-width: 70rem; margin: 2rem auto;
  padding: 0 1rem; }
img { width: 100%; }
section { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .7rem; text-align: right; white-space: pre; }
td { border-bottom: 1px solid #ddd; }
th:first-child, td:first-child { text-align: left; }
th { border-bottom: 2px solid; }
.alarm { color: #b5402a; font-weight: bold; }
"""


@typed
def save_report(
    comparison: Comparison,
    path: str | os.PathLike[str],
    format: str = "",
    *,
    plot: str | None = None,
) -> None:
    """Write CSV, HTML, or plots as SVG, PNG or PDF. The format defaults to the file's ending."""
    formats = "csv", "html", *PLOT_FORMATS
    if (format := format or format_of(path, formats)) not in formats:
        raise unknown_choice("format", format, formats)
    if not comparison.trials:
        raise UsageError("no run has finished, so there is nothing to report")
    if format in PLOT_FORMATS:
        content = comparison.plot(plot).content(format)
    else:
        content = (_csv if format == "csv" else _html)(comparison).encode()
    with replacing(path) as stream:
        stream.write(content)


def format_of(path: str | os.PathLike[str], formats: tuple[str, ...]) -> str:
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in formats:
        raise UsageError(f"the name {os.fspath(path)} must end in .{' or .'.join(formats)}")
    return format


def _records(comparison: Comparison) -> list[dict[str, Any]]:
    return [
        {"name": t.result.name, "engine": t.result.engine, "status": t.result.status.value}
        | t.figures()
        for t in comparison.trials
    ]


def _csv(comparison: Comparison) -> str:
    from unpuzzle.lab.summary import setup

    conditions = setup(comparison)
    return csv_text(
        [{"kind": comparison.kind.name, **r, **conditions} for r in _records(comparison)]
    )


def _html(comparison: Comparison) -> str:
    from unpuzzle.lab.summary import Table, notes, times_table

    records = _records(comparison)
    details = Table(
        [key.replace("_", " ") for key in records[0]],
        [["" if value is None else str(value) for value in record.values()] for record in records],
    )
    title = escape(f"Engines compared on {comparison.kind.name}")
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{title}</title><style>{_STYLE}</style><h1>{title}</h1>",
        in_brief(comparison),
        *(f"<p>{escape(note)}</p>" for note in notes(comparison)),
        f"<h2>Times</h2>{_table(times_table(comparison))}",
        f"<h2>Every figure</h2>{_table(details)}</html>\n",
    ]
    return "\n".join(parts)


def in_brief(comparison: Comparison) -> str:
    """As HTML: any disagreement, the summary and the plots."""
    import base64

    from unpuzzle.lab.summary import summary_table

    alarms = (
        f'<p class="alarm">The engines disagree on {escape(n)}.</p>'
        for n in comparison.disagreements
    )
    plot = base64.b64encode(comparison.plot().content("svg")).decode()
    image = f'<p><img alt="Plots of the times" src="data:image/svg+xml;base64,{plot}"></p>'
    return "\n".join([*alarms, _table(summary_table(comparison)), image])


def _table(table: "Table") -> str:
    return f"<section>{html_table(*table)}</section>"
