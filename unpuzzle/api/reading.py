"""Puzzles from files and text."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, NamedTuple, cast

from unpuzzle import vision
from unpuzzle.base.arguments import typed
from unpuzzle.base.errors import Advised, InputError, UsageError
from unpuzzle.base.files import Location
from unpuzzle.base.phrases import listed
from unpuzzle.core.kind import Kind
from unpuzzle.core.puzzle import AnyPuzzle, TakesRemarks, follows
from unpuzzle.models import registry
from unpuzzle.text.documents import Document, documents
from unpuzzle.text.fields import WrongShape
from unpuzzle.text.sources import Source, sources_of


class Unreadable(NamedTuple):
    """Stands in a stream of puzzles for one that is bad, so that the rest can go on."""

    name: str
    error: InputError


class Unread(NamedTuple):
    """Stands in a stream for a puzzle on one line, which may never need to be read."""

    name: str
    line: str
    document: Document
    reader: Callable[[Document, str], AnyPuzzle | Unreadable]

    def read(self) -> AnyPuzzle | Unreadable:
        return self.reader(self.document, self.name)


@typed
def parse(kind: str, text: str, **options: Any) -> Any:
    """The one puzzle in `text`, in any of the kind's forms."""
    return only(map(_read, _Reader(kind, options).read(Source(text=text))), "the text")


@typed
def load(kind: str, source: Location, **options: Any) -> Any:
    """The one puzzle in a file. As on the command line, `source` may be the puzzle itself."""
    return only(stream(kind, [source], **options), os.fspath(source))


@typed
def load_all(kind: str, *sources: Location, **options: Any) -> Iterator[Any]:
    """Every puzzle in files and folders, read as they are needed."""
    return map(_or_raise, stream(kind, sources, **options))


@typed
def from_graph(kind: str, graph: Any, **options: Any) -> Any:
    """A puzzle whose board is a networkx graph."""
    reader = _Reader(kind, options)
    if reader.kind.formats.from_graph is None:
        raise UsageError(f"{kind} cannot be played on a graph")
    if not hasattr(graph, "nodes"):
        raise UsageError(f"`graph` must be a networkx graph, not {type(graph).__name__}")
    return reader.kind.formats.from_graph(graph, **reader.options)


def stream(
    kind: str, arguments: Iterable[Location], **options: Any
) -> Iterator[AnyPuzzle | Unreadable]:
    return map(_read, lazy_stream(kind, arguments, options))


def _read(item: AnyPuzzle | Unreadable | Unread) -> AnyPuzzle | Unreadable:
    return item.read() if isinstance(item, Unread) else item


def lazy_stream(
    kind: str, arguments: Iterable[Location], options: Mapping[str, Any]
) -> Iterator[AnyPuzzle | Unreadable | Unread]:
    reader, arguments = _Reader(kind, dict(options)), list(arguments)
    syntax = reader.kind.syntax
    words = [a for a in arguments if isinstance(a, str) and not os.path.exists(a)]
    if len(words) == len(arguments) > 1 and syntax.join and (text := syntax.join(words)):
        note = f"the arguments are read as the rows of one puzzle, {text}"
        yield from reader.read(Source(text=text), note)
        return
    for argument in arguments:
        try:
            sources = sources_of(argument, syntax.one_line)
        except InputError as error:
            yield Unreadable(error.source or "", error)
        else:
            for source in sources:
                yield from reader.read(source)


class _Reader:
    def __init__(self, name: str, options: dict[str, Any]) -> None:
        self.kind = kind = registry.find(name)
        kind.check_options("read", options)
        is_its_own = any(option.name == "form" for option in kind.options)
        self.form = None if is_its_own else options.pop("form", None)
        self.options = kind.formats.prepare(**options)

    def read(self, source: Source, *notes: str) -> Iterator[AnyPuzzle | Unreadable | Unread]:
        kind, stem, reader = self.kind, source.name, partial(self._item, source, notes)
        count = 0
        try:
            if (picture := source.picture()) is not None:
                yield _from_picture(kind, picture, stem, self.options)
                return
            for count, document in enumerate(documents(source.lines(), kind.syntax, self.form), 1):
                name = stem if count == 1 else f"{stem} #{count}"
                if not isinstance(document, Document):
                    yield Unreadable(name, self._with_json(document).within(source.label))
                elif notes or not document.is_one_plain_line:
                    yield reader(document, document.title or name)
                else:
                    yield Unread(name, document.lines[0], document, reader)
            if not count:
                raise InputError(f"there is no puzzle here; one looks like {kind.example}")
        except InputError as error:
            yield Unreadable(stem, error.within(source.label))

    def _item(
        self, source: Source, notes: tuple[str, ...], document: Document, name: str
    ) -> AnyPuzzle | Unreadable:
        try:
            return self._puzzle(document, name, notes + document.notes)
        except InputError as error:
            line = document.start if source.text is None or not source.label else None
            error = self._misdirected(document) or self._with_example(error, document)
            return Unreadable(name, error.within(source.label, line))

    def _misdirected(self, document: Document) -> InputError | None:
        """The error for a link that is to another kind, or to none of ours."""
        from unpuzzle.api.identifying import kind_named_by

        if document.data is not None and document.data.keys() & self._json_keys:
            return None  # Its `url` only says where it is from.
        try:
            other = kind_named_by(document)
        except InputError as error:
            return error
        if other is None or other in (self.kind.name, *self.kind.aliases):
            return None
        return InputError(
            Advised(f"this puzzle is {other}, not {self.kind.name}", f"; use `solve {other}`")
        )

    def _puzzle(self, document: Document, name: str, notes: tuple[str, ...]) -> AnyPuzzle:
        if self.form and (self.form in self.kind.formats.in_json) != (
            document.data is not None or document.is_list
        ):
            raise InputError(f"this is not in the form {self.form}, which --from names")
        puzzle = self.kind.read(document, name, **self.options)
        if notes and follows(puzzle, TakesRemarks):
            puzzle = replace(puzzle, remarks=notes + puzzle.remarks)
        return cast(AnyPuzzle, puzzle)

    def _with_example(self, error: InputError, document: Document) -> InputError:
        """Unless the message already says how to mend it, or is about something else."""
        if isinstance(error, WrongShape):
            return self._with_json(error)
        if document.data is not None or error.source or re.search(r"; |\. |\?|limit", error.cause):
            return error
        cause = f"{error.cause}; a puzzle looks like {self.kind.example}"
        return InputError(cause, error.line, repair=error.repair)

    def _with_json(self, error: InputError) -> InputError:
        if not (isinstance(error, WrongShape) and self._json_example):
            return error
        cause = f"{error.cause}; a puzzle in JSON looks like {self._json_example}"
        return InputError(cause, error.line)

    @cached_property
    def _json_keys(self) -> set[str]:
        return set(json.loads(self._json_example or "{}")) - {"id"}

    @cached_property
    def _json_example(self) -> str:
        kind = self.kind
        with suppress(InputError):
            for document in documents(kind.example.split("\n"), kind.syntax):
                if isinstance(document, Document):
                    data = kind.to_json(kind.read(document, "example", **kind.formats.prepare()))
                    return json.dumps(data, ensure_ascii=False)
        return ""


def _from_picture(
    kind: Kind[Any, Any], picture: bytes, name: str, options: Mapping[str, Any]
) -> AnyPuzzle:
    if kind.photos is None:
        raise InputError(
            f"this is a picture, and only {listed(photographed())} can be read from one, "
            "and the genres whose clues are numbers or circles in cells"
        )
    vision.check_installed()
    puzzle: AnyPuzzle = kind.photos.read(picture, name, **options)
    return puzzle


def photographed() -> list[str]:
    """The featured kinds that can be read from a picture."""
    return [kind.name for kind in registry.featured() if kind.photos]


def _or_raise(item: AnyPuzzle | Unreadable) -> AnyPuzzle:
    if isinstance(item, Unreadable):
        raise item.error
    return item


def only(items: Iterator[AnyPuzzle | Unreadable], label: str, advice: str = "") -> AnyPuzzle:
    first, *others = map(_or_raise, islice(items, 2))
    if others:
        raise InputError(f"it holds several puzzles, and one is needed here{advice}", source=label)
    return first
