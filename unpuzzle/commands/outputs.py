"""What `solve` keeps besides printing: pictures, proofs and saved results.

A failure to keep one is reported, and costs neither the answer nor the other puzzles.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count, islice, repeat
from pathlib import Path
from typing import Any

from unpuzzle.api.proving import is_provable, write_proof
from unpuzzle.api.solving import Request
from unpuzzle.api.writing import picture, picture_format
from unpuzzle.base.errors import OutputError, SolverError, StoreError, UsageError
from unpuzzle.base.files import replacing
from unpuzzle.batch.single import Answer, Item
from unpuzzle.commands.terminal import Terminal, warn
from unpuzzle.core.outcome import Status
from unpuzzle.core.result import Result
from unpuzzle.store.history import History


class Outputs:
    """Files are named F for one puzzle, and F-1, F-2 and so on for several."""

    def __init__(self, flags: Mapping[str, Any], request: Request, terminal: Terminal) -> None:
        self._picture: Path | None = flags["picture"]
        self._proof: Path | None = flags["proof"]
        self._history = History(flags["db"]) if flags["save"] else None
        self._request = request
        self._shown = request.kind.chosen("show", flags)
        self._terminal = terminal
        self._suffixes: Iterator[str] = repeat("")
        if self._picture:
            picture_format(self._picture)
        if self._proof and not request.kind.engines[request.engine].uses_sat:
            raise UsageError("--proof needs a SAT engine; add --engine sat")

    def numbering(self, items: Iterator[Item]) -> Iterator[Item]:
        """The same items, after a look at whether there are several."""
        ahead = list(islice(items, 2 if self._picture or self._proof else 0))
        if len(ahead) > 1:
            self._suffixes = (f"-{number}" for number in count(1))
        return chain(ahead, items)

    def keep(self, answers: Sequence[Answer]) -> None:
        for answer, suffix in zip(
            answers if self._picture or self._proof else (), self._suffixes, strict=False
        ):
            try:
                if isinstance(answer, Result):
                    self._write_files(answer, suffix)
            except OutputError as error:
                self._terminal.error(error)
            except SolverError as error:
                self._terminal.error(error, Status.UNKNOWN)
        if self._history:
            self._save(self._history, [answer for answer in answers if isinstance(answer, Result)])

    def _write_files(self, result: Result[Any, Any], suffix: str) -> None:
        if self._picture:
            path = self._picture.with_stem(self._picture.stem + suffix)
            content = picture(result, picture_format(path), **self._shown)
            with replacing(path, is_named=not suffix) as stream:
                stream.write(content)
        if self._proof and is_provable(result):
            path = self._proof.with_stem(self._proof.stem + suffix)
            formula, proof = write_proof(
                result, path, self._request.time_limit, is_named=not suffix
            )
            warn(f"note: {proof} refutes {formula}")
        elif self._proof:
            warn(f'note: no proof for {result.name}: only "unsolvable" and "unique" have one')

    def _save(self, history: History, results: list[Result[Any, Any]]) -> None:
        decided = [result for result in results if result.status is not Status.UNKNOWN]
        try:
            ids = history.save_all(decided) if decided else []
        except StoreError as error:
            self._terminal.error(f"nothing more is saved: {error}")
            self._history = None
            return
        for result, id in zip(decided, ids, strict=True):
            warn(f"saved {result.name} as {id}")
