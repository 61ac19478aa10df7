"""Finds a kind by its name: built in, defined by the running program, or in a file or a package."""

import copyreg
import os
import pkgutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.base.phrases import listed
from unpuzzle.core.kind import Kind
from unpuzzle.core.own import OWN_KINDS
from unpuzzle.models.files import kinds_in

_FIRST = {name: f"unpuzzle.models.{name}:KIND" for name in ("traintracks", "pegs", "boggle")}
#: It can be found, and is no command.
_UNLISTED = {"model": "unpuzzle.models.bare:KIND"}
_GENRES, _ENTRY_POINTS = "unpuzzle.models.genres", "unpuzzle.kinds"
#: Names Python files that define kinds, parted as in PATH. Worker processes inherit it.
FILES = "UNPUZZLE_KINDS"


def names() -> list[str]:
    return list(dict.fromkeys([*_FIRST, *genres(), *_installed(), *_own()]))


def usual_name(name: str) -> str | None:
    """That of the kind which has this name, or is also known by it."""
    if name in _FIRST or name in names():
        return name
    others = [*_installed(), *_own(), *_genres_that_mention(name)]
    return next((kind.name for kind in _working(others) if name in kind.aliases), None)


def has(name: str) -> bool:
    return usual_name(name) is not None


def find(name: str) -> Kind[Any, Any]:
    """Someone's own kind wins over a built-in genre of the same name."""
    if target := _FIRST.get(name) or _UNLISTED.get(name) or _installed().get(name):
        return _resolved(name, target)
    if name in _own():
        return OWN_KINDS[name]
    if name in genres():
        return _resolved(name, f"{_GENRES}.{name}:{name}")
    if (usual := usual_name(name)) is None:
        unknown = unknown_choice("kind of puzzle", name, names())
        raise UsageError(f"{unknown}. For one of your own, name its Python file in {FILES}")
    return find(usual)


@cache
def _resolved(name: str, target: str) -> Kind[Any, Any]:
    try:
        kind: Kind[Any, Any] = pkgutil.resolve_name(target)
    except Exception as error:  # Someone else's code may fail in any way.
        cause = f"{type(error).__name__}: {error}"
        raise UsageError(f"the package that provides {name} does not load: {cause}") from error
    if getattr(kind, "name", None) != name:
        raise UsageError(f"the entry point {name} must lead to a Kind of that same name")
    return kind


def named_on_the_command_line(argument: str) -> Kind[Any, Any]:
    """Only here may a name be a Python file, since a name from a page or a file is not trusted."""
    if not argument.endswith(".py"):
        return find(argument)
    path = str(Path(argument).resolve())
    if len(kinds := kinds_in(path)) != 1:
        found = listed(kind.name for kind in kinds) or "none; decorate the rules with @kit.genre"
        raise UsageError(f"{argument} must define one kind of puzzle, and it defines {found}")
    if kinds[0].name in (*_FIRST, *_UNLISTED, *_installed()):
        raise UsageError(f"{argument} defines {kinds[0].name}, and that name is taken")
    os.environ[FILES] = os.pathsep.join(filter(None, [os.environ.get(FILES), path]))
    return kinds[0]


def working() -> Iterator[Kind[Any, Any]]:
    return _working(names())


def featured() -> Iterator[Kind[Any, Any]]:
    """All but the built-in genres."""
    return _working(dict.fromkeys([*_FIRST, *_installed(), *_own()]))


def _working(chosen: Iterable[str]) -> Iterator[Kind[Any, Any]]:
    """One broken package should not spoil a list of kinds."""
    for name in chosen:
        with suppress(UsageError):
            yield find(name)


def _own() -> dict[str, Kind[Any, Any]]:
    for path in filter(None, os.environ.get(FILES, "").split(os.pathsep)):
        kinds_in(path)
    return OWN_KINDS


@cache
def genres() -> list[str]:
    folder = Path(__file__).with_name("genres")
    return sorted(module.name for module in pkgutil.iter_modules([str(folder)]))


def _genres_that_mention(name: str) -> Iterator[str]:
    """To search their files takes a fraction of the time that loading them would."""
    for genre in genres():
        spec: Any = find_spec(f"{_GENRES}.{genre}")
        if name.encode(errors="replace") in spec.loader.get_data(spec.origin):
            yield genre


@cache
def _installed() -> dict[str, str]:
    if not any(_may_provide_kinds(Path(place)) for place in sys.path):
        return {}
    from importlib.metadata import entry_points

    return {point.name: point.value for point in entry_points(group=_ENTRY_POINTS)}


def _may_provide_kinds(place: Path) -> bool:
    """`importlib.metadata` takes a tenth of a short command to say, as it mostly does, no."""
    with suppress(OSError):
        lists = place.glob("*-info/entry_points.txt")
        return place.is_file() or any(_ENTRY_POINTS.encode() in f.read_bytes() for f in lists)
    return True


# A kind travels to a worker process, and back inside a result, as its name.
copyreg.pickle(Kind, lambda kind: (find, (kind.name,)))
