"""Finds a kind by its name: among the built-in ones, or through an installed package."""

import copyreg
import pkgutil
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from unpuzzle.base.errors import UsageError, unknown_choice
from unpuzzle.core.kind import Kind

_BUILT_IN = {
    "traintracks": "unpuzzle.models.traintracks:KIND",
    "pegs": "unpuzzle.models.pegs:KIND",
    "boggle": "unpuzzle.models.boggle:KIND",
}
#: It can be found, and is no command.
_UNLISTED = {"model": "unpuzzle.models.bare:KIND"}


def names() -> list[str]:
    return list(_BUILT_IN | _installed())


def has(name: str) -> bool:
    return name in _BUILT_IN or name in _installed()


@cache
def find(name: str) -> Kind[Any, Any]:
    if name not in _UNLISTED and not has(name):
        raise unknown_choice("kind of puzzle", name, names())
    target = (_BUILT_IN | _UNLISTED).get(name) or _installed()[name]
    try:
        kind: Kind[Any, Any] = pkgutil.resolve_name(target)
    except Exception as error:  # Someone else's code may fail in any way.
        cause = f"{type(error).__name__}: {error}"
        raise UsageError(f"the package that provides {name} does not load: {cause}") from error
    if getattr(kind, "name", None) != name:
        raise UsageError(f"the entry point {name} must lead to a Kind of that same name")
    return kind


def working() -> Iterator[Kind[Any, Any]]:
    """For lists of kinds, which one broken package should not spoil."""
    for name in names():
        with suppress(UsageError):
            yield find(name)


@cache
def _installed() -> dict[str, str]:
    from importlib.metadata import entry_points  # Slow to import, and seldom needed.

    return {point.name: point.value for point in entry_points(group="unpuzzle.kinds")}


# A kind travels to a worker process, and back inside a result, as its name.
copyreg.pickle(Kind, lambda kind: (find, (kind.name,)))
