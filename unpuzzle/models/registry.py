"""Finds a kind by its name: built in, defined by the running program, or in a file or a package."""

import copyreg
import os
import pkgutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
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
#: Names Python files that define kinds, parted as in PATH. Worker processes inherit it.
FILES = "UNPUZZLE_KINDS"


def names() -> list[str]:
    return list(dict.fromkeys([*_FIRST, *_genres(), *_installed(), *_own()]))


def has(name: str) -> bool:
    return name in _FIRST or name in _genres() or name in _own() or name in _installed()


def find(name: str) -> Kind[Any, Any]:
    """Someone's own kind wins over a built-in genre of the same name."""
    if target := _FIRST.get(name) or _UNLISTED.get(name):
        return _resolved(name, target)
    if target := _installed().get(name):
        return _resolved(name, target)
    if name in _own():
        return OWN_KINDS[name]
    if name not in _genres():
        raise unknown_choice("kind of puzzle", name, names())
    return _resolved(name, f"unpuzzle.models.genres.{name}:{name}")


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
    """For lists of kinds, which one broken package should not spoil."""
    for name in names():
        with suppress(UsageError):
            yield find(name)


def _own() -> dict[str, Kind[Any, Any]]:
    for path in filter(None, os.environ.get(FILES, "").split(os.pathsep)):
        kinds_in(path)
    return OWN_KINDS


@cache
def _genres() -> list[str]:
    folder = Path(__file__).with_name("genres")
    return sorted(module.name for module in pkgutil.iter_modules([str(folder)]))


@cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points  # Slow to import, and seldom needed.

    return {point.name: point.value for point in entry_points(group="unpuzzle.kinds")}


# A kind travels to a worker process, and back inside a result, as its name.
copyreg.pickle(Kind, lambda kind: (find, (kind.name,)))
