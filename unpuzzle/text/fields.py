"""Typed values out of users' JSON, with errors that name the key."""

from collections.abc import Mapping
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted


def required(data: Mapping[str, Any], key: str) -> Any:
    if data.get(key) is None:
        raise InputError(f'the JSON has no "{key}"')
    return data[key]


def integer(value: object, key: str) -> int:
    """A whole number, also as other programs write one: 4.0 or "4"."""
    if isinstance(value, int) and not isinstance(value, bool):
        return value
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        return int(value)
    raise InputError(f'"{key}" holds {quoted(value)} where a whole number should be')


def array(value: object, key: str, length: int | None = None) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f'"{key}" holds {quoted(value)} where a list should be')
    if length is not None and len(value) != length:
        raise InputError(f'"{key}" holds a list of {len(value)} where one of {length} should be')
    return value


def string(value: object, key: str) -> str:
    if not isinstance(value, str):
        raise InputError(f'"{key}" holds {quoted(value)} where a string should be')
    return value
