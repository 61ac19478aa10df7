"""Standard output and standard error: what they can show, and what the exit code will be."""

import json
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, TextIO, cast

from unpuzzle.batch.failure import Failure
from unpuzzle.core.advice import Advice
from unpuzzle.core.outcome import Status
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.core.result import Result
from unpuzzle.drawing.style import Style

#: In the order in which they outrank each other.
EXIT_CODES = {Status.INVALID: 2, Status.UNKNOWN: 3, Status.UNSOLVABLE: 1, Status.SOLVED: 0}


def is_lively(stream: TextIO) -> bool:
    """Whether a stream is a terminal that can redraw and take colour."""
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def _encodes_boxes(encoding: str) -> bool:
    try:
        "━┃═●".encode(encoding)
    except UnicodeError:
        return False
    return True


class Terminal:
    #: What the system expects of standard output, though a file is always written as UTF-8.
    reader_encoding = "utf-8"

    def __init__(self, as_json: bool = False, ascii: bool = False) -> None:
        self.as_json = as_json
        self.style = Style(
            width=shutil.get_terminal_size((100, 24)).columns,
            ascii=ascii or not _encodes_boxes(self.reader_encoding),
            colour=is_lively(sys.stdout) and not os.environ.get("NO_COLOR"),
        )
        self.encode = json.JSONEncoder(ensure_ascii=self.style.ascii, check_circular=False).encode
        self._statuses = {Status.SOLVED}
        self._blocks = 0

    def note(self, status: Status) -> None:
        self._statuses.add(status)

    @property
    def exit_code(self) -> int:
        return next(code for status, code in EXIT_CODES.items() if status in self._statuses)

    def json(self, data: Any) -> None:
        sys.stdout.write(self.encode(data) + "\n")

    def block(self, text: str) -> None:
        """Text about one puzzle, set off from the last as in a file of many."""
        sys.stdout.write(f"---\n{text}\n" if self._blocks else f"{text}\n")
        self._blocks += 1

    def puzzle(self, text: str) -> None:
        """A puzzle in any of its forms, so that the whole output reads back."""
        (self.block if "\n" in text else print)(text)

    def advice(self, puzzle: AnyPuzzle, advice: Advice) -> None:
        self.note(advice.status)
        if self.as_json:
            self.json({"kind": puzzle.kind, "name": puzzle.name, **advice.to_json()})
        else:
            self.block(advice.render(self.style))

    def table(
        self, headings: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1
    ) -> None:
        """The columns after the text are figures."""
        from rich import box
        from rich.console import Console
        from rich.table import Table
        from rich.text import Text

        table = Table(box=box.ASCII2 if self.style.ascii else box.SIMPLE_HEAD, show_edge=False)
        for index, heading in enumerate(headings):
            table.add_column(
                Text(heading), justify="right" if index >= text_columns else "left", overflow="fold"
            )
        for row in rows:
            table.add_row(*map(Text, row))
        Console(width=None if sys.stdout.isatty() else 10_000).print(table)

    def result(self, result: Result[Any, Any] | Failure, **options: Any) -> None:
        if isinstance(result, Failure):
            self.error(result.reason, result.status)
            if self.as_json:
                self.json(result.to_json())
            return
        self.note(result.outcome.verdict or result.outcome.status)
        if self.as_json:
            self.json(result.to_json(**options))
        else:
            self.block(result.render(self.style, **options))

    def results(self, answers: Iterable[Result[Any, Any] | Failure | str], **options: Any) -> None:
        """Text stands for solved puzzles that are JSON lines already."""
        for kind, alike in groupby(answers, type):
            if kind is str:
                sys.stdout.write("".join(cast(Iterable[str], alike)))
            else:
                for answer in cast(Iterable[Result[Any, Any] | Failure], alike):
                    self.result(answer, **options)
        sys.stdout.flush()

    def error(self, message: object, status: Status = Status.INVALID) -> None:
        self.note(status)
        warn(f"error: {message}")


def warn(message: str) -> None:
    sys.stdout.flush()
    print(message, file=sys.stderr, flush=True)
