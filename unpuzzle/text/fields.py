"""Typed values out of users' JSON, with errors that name the key."""

from collections.abc import Mapping
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted

#: Keys with which collections describe a puzzle or give its answer.
_ABOUT_A_PUZZLE = frozenset(
    """id name title author date source url code comment notes difficulty grade result answer
    solution solutions solvable why min_moves count score longest sha256""".split()  # noqa: SIM905
)


class WrongShape(InputError):
    """The JSON is not laid out as it must be, so an example will help."""


def required(data: Mapping[str, Any], key: str) -> Any:
    if data.get(key) is None:
        raise WrongShape(f'the JSON has no "{key}"')
    return data[key]


def integer(value: object, key: str) -> int:
    """A whole number, also as other programs write one: 4.0 or "4"."""
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        return int(value)
    raise WrongShape(f'"{key}" holds {quoted(value)} where a whole number should be')


def array(value: object, key: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise WrongShape(f'"{key}" holds {quoted(value)} where a list should be')
    if length is not None and len(value) != length:
        raise WrongShape(f'"{key}" holds a list of {len(value)} where one of {length} should be')
    return value


def string(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise WrongShape(f'"{key}" holds {quoted(value)} where a string should be')
    return value


def flag(data: Mapping[str, Any], key: str) -> bool:
    if data.get(key) not in (None, True, False):
        raise WrongShape(f'"{key}" holds {quoted(data[key])} where true or false should be')
    return bool(data.get(key))


def unused_keys(data: Mapping[str, Any], used: str) -> list[str]:
    """The note, if one is due, for keys that say nothing to us: one may be a mistyped one."""
    others = [key for key in data if key not in _ABOUT_A_PUZZLE and key not in used.split()]
    return (
        [f"these JSON keys are passed over: {', '.join(map(quoted, others[:8]))}"] if others else []
    )
