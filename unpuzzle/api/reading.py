"""Puzzles from files and text."""

import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from unpuzzle import vision
from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.base.files import Location
from unpuzzle.base.phrases import listed
from unpuzzle.core.kind import Kind
from unpuzzle.core.puzzle import AnyPuzzle
from unpuzzle.models import registry
from unpuzzle.text.documents import Document, documents
from unpuzzle.text.sources import Source, sources_of


class Unreadable(NamedTuple):
    """Stands in a stream of puzzles for one that is bad, so that the rest can go on."""

    name: str
    error: InputError


def parse(kind: str, text: str, **options: Any) -> Any:
    """The one puzzle in `text`, in any of the kind's forms."""
    found, options = _prepared(kind, options)
    return only(_read(found, Source(text=text), options), "the text")


def load(kind: str, source: Location, **options: Any) -> Any:
    """The one puzzle in a file. As on the command line, `source` may be the puzzle itself."""
    return only(stream(kind, [source], **options), os.fspath(source))


def load_all(kind: str, *sources: Location, **options: Any) -> Iterator[Any]:
    """Every puzzle in files and folders, read as they are needed."""
    return map(_or_raise, stream(kind, sources, **options))


def from_graph(kind: str, graph: Any, **options: Any) -> Any:
    """A puzzle whose board is a networkx graph."""
    found, options = _prepared(kind, options)
    if found.from_graph is None:
        raise UsageError(f"{kind} cannot be played on a graph")
    return found.from_graph(graph, **options)


def stream(
    kind: str, arguments: Iterable[Location], **options: Any
) -> Iterator[AnyPuzzle | Unreadable]:
    found, options = _prepared(kind, options)
    for argument in arguments:
        try:
            sources = sources_of(argument, found.syntax.one_line)
        except InputError as error:
            yield Unreadable(error.source or "", error)
        else:
            for source in sources:
                yield from _read(found, source, options)


def _prepared(name: str, options: dict[str, Any]) -> tuple[Kind[Any, Any], dict[str, Any]]:
    kind = registry.find(name)
    kind.check_options("read", options)
    return kind, kind.prepare(**options)


def _read(
    kind: Kind[Any, Any], source: Source, options: dict[str, Any]
) -> Iterator[AnyPuzzle | Unreadable]:
    label, stem = source.label, source.name
    count = 0
    try:
        if (picture := source.picture()) is not None:
            yield _from_picture(kind, picture, stem)
            return
        for count, document in enumerate(documents(source.lines(), kind.syntax), 1):
            name = stem if count == 1 else f"{stem} #{count}"
            if not isinstance(document, Document):
                yield Unreadable(name, document.within(label))
                continue
            name = document.title or name
            try:
                yield kind.read(document, name, **options)
            except InputError as error:
                line = document.start if source.text is None or not label else None
                yield Unreadable(name, error.within(label, line))
        if not count:
            raise InputError(f"there is no puzzle here; one looks like {kind.example}")
    except InputError as error:
        yield Unreadable(stem, error.within(label))


def _from_picture(kind: Kind[Any, Any], picture: bytes, name: str) -> AnyPuzzle:
    if kind.photos is None:
        raise InputError(
            f"this is a picture, and only {listed(photographed())} can be read from one"
        )
    vision.check_installed()
    puzzle: AnyPuzzle = kind.photos.read(picture, name)
    return puzzle


def photographed() -> list[str]:
    """The kinds that can be read from a picture."""
    return [name for name in registry.names() if registry.find(name).photos]


def _or_raise(item: AnyPuzzle | Unreadable) -> AnyPuzzle:
    if isinstance(item, Unreadable):
        raise item.error
    return item


def only(items: Iterator[AnyPuzzle | Unreadable], label: str) -> AnyPuzzle:
    first, *others = map(_or_raise, islice(items, 2))
    if others:
        raise InputError("it holds several puzzles, and one is needed here", source=label)
    return first
