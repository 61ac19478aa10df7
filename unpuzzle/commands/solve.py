"""`solve KIND PUZZLE...`"""

import sys
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import click

from unpuzzle.api.advising import EXPLAIN_SECONDS, explain
from unpuzzle.api.reading import lazy_stream, parse
from unpuzzle.api.solving import Request
from unpuzzle.base.errors import UsageError
from unpuzzle.batch.executors import check_jobs
from unpuzzle.batch.parallel import answers
from unpuzzle.commands import inputs, live, parameters
from unpuzzle.commands.parameters import AnyKind, example_of
from unpuzzle.commands.terminal import Terminal, is_lively, warn
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result


class _Solve(click.Command):
    kind: AnyKind

    def format_help_text(self, context: click.Context, formatter: click.HelpFormatter) -> None:
        """The example is solved only when the help is asked for."""
        kind = self.kind
        rows = "\n".join(f"  {name:<15}{engine.summary}" for name, engine in kind.engines.items())
        default = "starts, and others may take over" if kind.portfolio else "is used"
        paragraphs = [
            kind.summary + f" Other names: {', '.join(kind.aliases)}." * bool(kind.aliases),
            kind.help,
            _worked_example(kind),
            "PUZZLE is a file, a folder, - for standard input, or the puzzle itself.",
            f"\b\nEngines. If none is named, the first {default}:\n{rows}",
        ]
        self.help = "\n\n".join(filter(None, paragraphs))
        super().format_help_text(context, formatter)


def _worked_example(kind: AnyKind) -> str:
    """For a kind that is typed otherwise than it is drawn: both forms, and the answer."""
    if not (kind.model and (typed := kind.formats.writers.get("grid"))):
        return ""
    puzzle, style = parse(kind.name, kind.example), replace(Terminal().style, colour=False)
    solution = Request.of(kind, None, time_limit=1).solve(puzzle).solution
    blocks = [
        "Typed:\n" + typed(puzzle).partition("\n")[2],
        "Drawn:\n" + kind.draw(puzzle, None, style),
        *["Solved:\n" + kind.draw(puzzle, solution, style)] * bool(solution),
    ]
    return "\b\n" + style.beside(blocks).replace("\n\n", "\n\n\b\n")


def build(kind: AnyKind) -> click.Command:
    @click.command(
        cls=_Solve,
        short_help=kind.summary,
        epilog=parameters.examples(
            f"solve {kind.name} puzzle.txt",
            f"solve {kind.name} {example_of(kind)}" + " --picture answer.svg" * bool(kind.pictures),
            f"solve {kind.name} folder --engine {kind.compared_engines[-1]} --time-limit 10 --json",
        ),
    )
    @parameters.puzzles
    @click.option(
        "--engine",
        metavar="E",
        help="One of the engines above.",
        shell_complete=lambda _c, _p, typed: [e for e in kind.engines if e.startswith(typed)],
    )
    @click.option(
        "--solver",
        metavar="NAME",
        help="The SAT back end: python-sat's, or a program.",
        callback=parameters.note_input,
    )
    @parameters.time_limit(None)
    @parameters.kind_options(kind, "read", "solve", "show")
    @click.option(
        "--picture", type=parameters.OUTPUT_FILE, metavar="F", help="Draw to F.svg or F.png."
    )
    @click.option(
        "--animate", is_flag=True, help="Play the search or the solution in the terminal."
    )
    @click.option(
        "--proof",
        type=parameters.OUTPUT_FILE,
        metavar="F",
        help="Write a DRAT proof of unsolvable or unique, and its CNF.",
    )
    @click.option("--save", is_flag=True, help="Keep the result, for `solve history`.")
    @click.option(
        "--explain-limit",
        type=click.FloatRange(0),
        default=EXPLAIN_SECONDS,
        show_default=True,
        metavar="S",
        help='Seconds for explaining "unsolvable"; 0 for none.',
    )
    @parameters.db
    @parameters.jobs
    @parameters.cluster
    @parameters.threads
    @parameters.seed
    @parameters.as_json
    @parameters.ascii
    def command(puzzles: tuple[str, ...], animate: bool, **flags: Any) -> int:
        terminal = Terminal(flags["as_json"], flags["ascii"])
        request = _request(kind, animate, flags)
        if flags["db"] and not flags["save"]:
            raise UsageError("--db names the database for --save; add --save, or leave out --db")
        outputs = None
        if flags["picture"] or flags["proof"] or flags["save"]:
            from unpuzzle.commands.outputs import Outputs

            outputs = Outputs(flags, request, terminal)
        if animate and not is_lively(sys.stdout):
            warn("note: --animate needs a terminal, so only the result is shown")
            animate = False
        is_only_printed = terminal.as_json and not outputs and not flags["cluster"]
        if is_only_printed and (bulk := request.bulk) and bulk.json_fields:
            _print_in_bulk(puzzles, request, flags, terminal)
            return terminal.exit_code
        items = inputs.stream(kind, puzzles, flags, echo=False)
        items = outputs.numbering(items) if outputs else items
        solve_one = partial(_animated, terminal=terminal) if animate else _solved
        shown = kind.chosen("show", flags)
        with closing(answers(items, request, flags["jobs"], flags["cluster"], solve_one)) as found:
            for results in found:
                for result in results:
                    if (
                        kind.advisor.explain
                        and result.status is Status.UNSOLVABLE
                        and flags["explain_limit"]
                    ):
                        _show_explained(result, flags["explain_limit"], terminal, shown)
                    else:
                        terminal.result(result, **shown)
                sys.stdout.flush()
                if outputs:
                    outputs.keep(results)
        return terminal.exit_code

    command.kind = kind
    has_sat = any(engine.uses_sat for engine in kind.engines.values())
    return parameters.offering(
        command,
        solver=has_sat,
        proof=has_sat and kind.cnf,
        picture=kind.pictures,
        animate=kind.archive or any(engine.watchable for engine in kind.engines.values()),
        save=kind.archive,
        db=kind.archive,
        explain_limit=kind.advisor.explain,
    )


def _request(kind: AnyKind, animate: bool, flags: dict[str, Any]) -> Request:
    engine = flags["engine"]
    if animate and not engine and not flags["solver"]:
        engine = next((name for name, e in kind.engines.items() if e.watchable), None)
    elif flags["proof"] and not engine:
        engine = next((name for name, e in kind.engines.items() if e.uses_sat), None)
    settings = {name: flags[name] for name in ("solver", "time_limit", "threads", "seed")}
    return Request.of(kind, engine, options=kind.chosen("solve", flags), **settings)


def _print_in_bulk(
    puzzles: tuple[str, ...], request: Request, flags: dict[str, Any], terminal: Terminal
) -> None:
    from unpuzzle.batch.bulk import as_json

    check_jobs(flags["jobs"])
    kind, teller = request.kind, inputs.Teller(request.kind)
    items = lazy_stream(kind.name, puzzles, kind.chosen("read", flags))
    for printed in as_json(items, request, terminal.encode):
        for item in printed.read:
            teller.tell(item)
        terminal.results(printed.answers, **kind.chosen("show", flags))


def _show_explained(result: Any, seconds: float, terminal: Terminal, shown: dict[str, Any]) -> None:
    if terminal.as_json:
        facts = {**result.facts, **explain(result.puzzle, seconds).data}
        terminal.result(replace(result, outcome=result.outcome._replace(facts=facts)), **shown)
    else:
        terminal.result(result, **shown)
        sys.stdout.flush()  # The verdict does not wait for the explanation.
        print(f"\n{explain(result.puzzle, seconds).render(terminal.style)}")


def _solved(puzzle: AnyPuzzle, request: Request) -> Result[Any, Any]:
    with live.progress_line() as on_progress:
        return request.solve(puzzle, on_progress)


def _animated(puzzle: AnyPuzzle, request: Request, terminal: Terminal) -> Result[Any, Any]:
    kind = request.kind

    def draw(step: Any) -> str:
        return kind.draw(puzzle, step, terminal.style)

    if kind.engines[request.engine].watchable:
        with live.animation(draw) as show:
            return request.solve(puzzle, on_step=show)
    result = _solved(puzzle, request)
    if result.solution is not None:
        live.replay(result, result.solution, terminal.style)
    return result
