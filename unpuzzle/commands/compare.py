"""`solve compare KIND PUZZLE...`"""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from unpuzzle.api.reading import Unreadable
from unpuzzle.base.errors import OutputError, UsageError
from unpuzzle.base.files import check_writable
from unpuzzle.batch.failure import Failure
from unpuzzle.commands import inputs, live, parameters
from unpuzzle.commands.groups import PerKind
from unpuzzle.commands.parameters import OUTPUT_FILE, AnyKind
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.lab.comparison import DEFAULT_MEMORY_LIMIT, DEFAULT_TIME_LIMIT, Comparison
from unpuzzle.lab.reports import PLOT_FORMATS, format_of, save_report
from unpuzzle.lab.trial import Trial

_SETTINGS = (
    "engines",
    "time_limit",
    "threads",
    "seed",
    "repeat",
    "memory_limit",
    "jobs",
    "cluster",
)


def build(kind: AnyKind) -> click.Command:
    @click.command(
        help="Time several engines on the same puzzles, and check that they agree.",
        epilog=parameters.examples(
            f"solve compare {kind.name} folder --time-limit 5 --repeat 3 --html report.html",
            f"solve compare {kind.name} {parameters.example_of(kind)} --engines "
            + ",".join(kind.compared_engines),
        ),
    )
    @parameters.puzzles
    @click.option("--engines", metavar="A,B", help=f"[default: {','.join(kind.compared_engines)}]")
    @click.option(
        "--repeat", type=int, default=1, metavar="N", help="Runs of each, seed after seed."
    )
    @parameters.time_limit(DEFAULT_TIME_LIMIT)
    @click.option(
        "--memory-limit",
        default=DEFAULT_MEMORY_LIMIT,
        show_default=True,
        metavar="MB",
        help="Stop a run that uses more.",
    )
    @parameters.kind_options(kind, "read")
    @parameters.threads
    @parameters.seed
    @parameters.jobs
    @parameters.cluster
    @parameters.as_json
    @click.option("--csv", type=OUTPUT_FILE, metavar="F", help="Write every figure as CSV.")
    @click.option("--plot", type=OUTPUT_FILE, metavar="F", help="Plot to F.svg, F.png or F.pdf.")
    @click.option(
        "--only", type=click.Choice(["cactus", "scatter", "size"]), help="Plot this one alone."
    )
    @click.option("--html", type=OUTPUT_FILE, metavar="F", help="Write a self-contained report.")
    @parameters.ascii
    def command(puzzles: tuple[str, ...], **flags: Any) -> int:
        terminal = Terminal(flags["as_json"], flags["ascii"])
        comparison = Comparison.plan(kind, **{name: flags[name] for name in _SETTINGS})
        files = _files(flags)
        readable = []
        for item in inputs.stream(kind, puzzles, flags):
            if isinstance(item, Unreadable):
                terminal.result(Failure.of(item, comparison.requests[0]))
            else:
                readable.append(item)
        try:
            _run(comparison, readable, terminal)
        finally:
            if comparison.trials:  # After Ctrl-C too.
                _report(comparison, files, flags["only"], terminal)
        return terminal.exit_code

    return command


def _files(flags: Mapping[str, Any]) -> dict[str, Path]:
    """By format. They are checked now, so that a mistake does not cost a long run."""
    files = {format: flags[format] for format in ("csv", "html") if flags[format]}
    if flags["plot"]:
        files[format_of(flags["plot"], PLOT_FORMATS)] = flags["plot"]
    elif flags["only"]:
        raise UsageError("--only chooses a plot; add --plot F")
    check_writable(*files.values())
    return files


def _run(comparison: Comparison, puzzles: list[AnyPuzzle], terminal: Terminal) -> None:
    from unpuzzle.lab.summary import setup

    conditions = setup(comparison)
    with live.progress_bar(len(puzzles) * len(comparison.requests), terminal.as_json) as advance:

        def on_trial(trial: Trial) -> None:
            advance()
            if terminal.as_json:
                terminal.json(trial.to_json() | {"setup": conditions})
                sys.stdout.flush()

        comparison.run(puzzles, on_trial)


def _report(
    comparison: Comparison, files: Mapping[str, Path], plot: str | None, terminal: Terminal
) -> None:
    from unpuzzle.lab.summary import notes, summary_table, times_table

    if not terminal.as_json:
        for table in times_table(comparison), summary_table(comparison):
            terminal.table(*table)
            print()
        print("\n".join(notes(comparison)))
    for trial in comparison.trials:
        if trial.fate in ("crash", "memory", "wrong"):
            reason = next(run.result.reason for run in trial.runs if run.fate == trial.fate)
            warn(f"warning: {trial.result.engine} on {trial.result.name}: {reason}")
    if any(all(t.fate != "decided" for t in trials) for trials in comparison.by_puzzle()):
        terminal.note(Status.UNKNOWN)
    for name in comparison.disagreements:
        terminal.error(f"THE ENGINES DISAGREE on {name}", Status.UNSOLVABLE)
    for format, path in files.items():
        try:
            save_report(comparison, path, format, plot=plot)
        except OutputError as error:
            terminal.error(error)


command = PerKind(build, help="Time engines on the same puzzles.")
