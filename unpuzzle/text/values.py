"""JSON and Python values among the lines of a file."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.text.fields import WrongShape

_MAX_DIGITS = 400
#: Python's parser takes a hundred times the memory of its input.
_MAX_PYTHON = 2**21
_ASSIGNMENT = re.compile(r"\s*[A-Za-z_][\w :,\[\]]{0,80}=\s*(?=\[)")
_START = re.compile(r"""\s*(\{\s*("|\}|$)|\[\s*([-0-9"'#{(\[\]]|$|None|null))""")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def with_values_joined(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str, bool]]:
    """Numbered lines, with the lines of each value joined into one and flagged."""
    value: list[str] = []
    start = depth = 0
    for number, line in lines:
        # In JSON Lines, an object that was cut short must not swallow those after it.
        if value and value[0].startswith("{") and line.startswith("{") and line.endswith("}"):
            yield start, "\n".join(value), True
            value = []
        if not value:
            if not (("{" in line or "[" in line) and starts_a_value(line)):
                yield number, line, False
                continue
            start, depth, line = number, 0, _unassigned(line)
        value.append(line)
        outside = _STRING.sub("", line)
        depth += sum(map(outside.count, "{[")) - sum(map(outside.count, "}]"))
        if depth <= 0:
            yield start, "\n".join(value), True
            value = []
    if value:
        yield start, "\n".join(value), True


def starts_a_value(text: str) -> bool:
    return bool(_START.match(_unassigned(text)))


def _unassigned(text: str) -> str:
    return text[name.end() :] if (name := _ASSIGNMENT.match(text)) else text


def whole_number(digits: str) -> int:
    """Python cannot print a number of thousands of digits, so none is let in."""
    if len(digits) > _MAX_DIGITS:
        raise ValueError("it holds a huge number")
    return int(digits)


def parse_json(text: str, start: int = 1) -> Any:
    try:
        return json.loads(text, parse_int=whole_number)
    except json.JSONDecodeError as error:
        cause = f"this is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
        raise WrongShape(cause, start + error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise InputError("this JSON nests too deeply or holds a huge number", start) from None


def parse_value(text: str, start: int = 1) -> Any:
    """JSON, or a list as Python writes it, with or without an assignment in front."""
    text = _unassigned(text)
    try:
        return parse_json(text, start)
    except InputError:
        if not text.lstrip().startswith("[") or len(text) > _MAX_PYTHON:
            raise
        import ast
        import warnings

        with (
            suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError),
            warnings.catch_warnings(action="ignore"),
        ):
            return parse_json(json.dumps(ast.literal_eval(text.strip().rstrip(";,"))), start)
        raise
