"""At the edge of the public API, a value of the wrong type is a `UsageError`."""

import functools
import numbers
import types
from collections.abc import Callable, Collection, Iterable
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin

from unpuzzle.base.errors import UsageError
from unpuzzle.base.phrases import shortened

P = ParamSpec("P")
T = TypeVar("T")

#: numpy's numbers pass too, and 0 and 1 for a flag.
_WIDER: dict[Any, Any] = {int: numbers.Integral, float: numbers.Real, None: types.NoneType}
_WORDS = {
    "str": "text",
    "int": "a whole number",
    "float": "a number",
    "bool": "True or False",
    "NoneType": "None",
    "PathLike": "a path",
    "Callable": "a function",
    "AnyPuzzle": "a puzzle from load() or parse()",
}


def typed(function: Callable[P, T]) -> Callable[P, T]:
    """Holds each argument to its annotation."""
    code, wanted = function.__code__, function.__annotations__
    named = code.co_varnames[: code.co_argcount]
    rest = code.co_varnames[code.co_argcount + code.co_kwonlyargcount :][:1]

    @functools.wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
        names = named + rest * (len(arguments) - len(named))
        for name, value in *zip(names, arguments, strict=False), *keywords.items():
            check_type(name, value, wanted.get(name, Any))
        return function(*arguments, **keywords)

    return checked


def check_type(name: str, value: object, wanted: Any) -> None:
    if not _fits(value, wanted):
        found = shortened(repr(value), 40)
        raise UsageError(f"`{name}` must be {_in_words(wanted)}, not {found}")


def _is_a_choice(wanted: Any) -> bool:
    return get_origin(wanted) in (Union, types.UnionType)


def _is_anything(wanted: Any) -> bool:
    return wanted is Any or isinstance(wanted, (TypeVar, str))


def _fits(value: object, wanted: Any) -> bool:
    if _is_anything(wanted) or type(value) is wanted:
        return True
    origin, parts = get_origin(wanted) or wanted, get_args(wanted)
    if _is_a_choice(wanted):
        return any(_fits(value, part) for part in parts)
    if wanted is bool:
        return value.__class__.__name__ in ("bool", "int") and value in (0, 1)
    if getattr(origin, "_is_protocol", False) and origin.__module__.startswith("unpuzzle"):
        members = (n for n in vars(origin) if n[0] != "_" or n in ("__iter__", "__getitem__"))
        return all(hasattr(value, n) for n in members) and not hasattr(value, "solutions")
    if not isinstance(value, _WIDER.get(origin, origin)):
        return False
    if origin is tuple and isinstance(value, tuple):
        return len(value) == len(parts) and all(map(_fits, value, parts))
    if len(parts) == 1 and issubclass(origin, Iterable) and isinstance(value, Collection):
        items = () if _is_anything(parts[0]) else value
        return not isinstance(value, bytes) and all(_fits(each, parts[0]) for each in items)
    return True  # An iterator cannot be looked into without using it up.


def _in_words(wanted: Any) -> str:
    if _is_a_choice(wanted):
        return " or ".join(dict.fromkeys(map(_in_words, get_args(wanted))))
    name, parts = getattr(wanted, "__name__", "NoneType"), get_args(wanted)
    if name in ("Iterable", "Sequence"):
        return "a list" + (f" with each {_in_words(parts[0])}" if parts[0] is not Any else "")
    return _WORDS.get(name, f"a {name}")
