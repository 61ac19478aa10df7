"""What a written solution of any kind has around it."""

from collections.abc import Iterator, Sequence
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.text.documents import COMMENT, STATUS_LINE, TITLE
from unpuzzle.text.table import PADDING, records
from unpuzzle.text.values import parse_value, starts_a_value


def solution_lines(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines of a written solution, without its title, comments and status."""
    for number, line in records(lines):
        if STATUS_LINE.match(line):
            return
        line = COMMENT.sub("", line)
        if line.strip(PADDING) and not TITLE.match(line):
            yield number, line


def json_solution(lines: Sequence[str], key: str, other_key: str | None = None) -> Any:
    """What a JSON result holds under `key`, or a bare list; None if the text is neither."""
    text = "\n".join(line for line in lines if not line.lstrip().startswith("//")).strip()
    if not (text.startswith("{") or starts_a_value(text)):
        return None
    value = parse_value(text)
    key = other_key if other_key and isinstance(value, dict) and other_key in value else key
    if isinstance(value, dict) and value.get(key) is None:
        raise InputError(f'the JSON has no "{key}"; put the list under that key, or give it alone')
    return value[key] if isinstance(value, dict) else value
