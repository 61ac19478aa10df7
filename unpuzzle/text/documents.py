"""Cuts a source into documents, each the text of one puzzle, without reading ahead."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import printable
from unpuzzle.text.fields import required
from unpuzzle.text.table import PADDING

#: How the line that `solve` prints under a drawing begins.
STATUS_LINE = re.compile(r"\s*(Solved|Unsolvable|Unknown) \(")

_MAX_DIGITS = 400
_TITLE = re.compile(r'[\s",;]*title\s*:(.*)', re.I)
_COMMENT = re.compile(r'(?:^|[\s",;])#.*')
# A long word with a digit in it is a puzzle's code, perhaps a mistyped one, and no title.
_CODE = re.compile(r"(?<!\S)(?=\S{0,40}[0-9])\S{12}")
_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([{\]]|$))')
_JSON_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def _never(line: str) -> bool:
    return False


@dataclass(frozen=True)
class Syntax:
    """What must be known of a kind's text to tell where one puzzle ends and the next begins."""

    #: Matches the start of a line that is a whole puzzle, even a mistyped one.
    one_line: re.Pattern[str] | None = None
    #: Whether a line before a puzzle is prose, and so a title.
    is_title: Callable[[str], bool] = _never
    #: Whether `#` starts a comment.
    comments: bool = True
    #: Whether a row may be all dashes or all empty fields. Only exactly --- then parts puzzles.
    bare_rows: bool = False


class Document(NamedTuple):
    """One puzzle's lines from line number `start` on, or its JSON object as `data`."""

    lines: Sequence[str] = ()
    start: int = 1
    title: str = ""
    data: Mapping[str, Any] | None = None

    def numbered(self) -> list[tuple[int, str]]:
        """The lines that are not blank, with their numbers in the file."""
        return [(n, line) for n, line in enumerate(self.lines, self.start) if line.strip(PADDING)]

    def paragraphs(self) -> list[list[str]]:
        """The runs of lines between blank ones."""
        runs = groupby(self.lines, lambda line: bool(line.strip(PADDING)))
        return [list(run) for filled, run in runs if filled]


def documents(lines: Iterable[str], syntax: Syntax) -> Iterator[Document | InputError]:
    """Each puzzle's document in turn. Broken JSON is yielded as an error, and the rest go on."""
    block: list[str] = []
    start, title, first = 1, "", True
    prose = 0  # The number of the last line, while that was a title without its "title:".
    for number, line, is_json in _with_json_joined(lines):
        named = ":" in line and _TITLE.match(line)
        if "#" in line and syntax.comments and not is_json:
            line = _COMMENT.sub("", line)
        bare = line.strip(PADDING)
        rule = bare == "---" if syntax.bare_rows else bare.startswith("---") and not bare.strip("-")
        whole = syntax.one_line is not None and syntax.one_line.match(bare)
        if block and (is_json or named or rule or whole):
            yield Document(block, start, title)
            block, title = [], ""

        if is_json:
            yield from _json_documents(line, number, title)
            title, first = "", False
        elif named:
            title = printable(named[1].strip(PADDING))
        elif whole:
            yield Document((bare,), number, title)
            title, first = "", False
        elif rule:
            title, first = "", True
        elif block:
            block.append(line)
        elif not (line.strip(" ") if syntax.bare_rows else bare) or (
            number == 1 and bare.lower() == "sep="
        ):
            continue
        # Among one-line puzzles a stray line is more likely a mistyped puzzle than a title.
        elif first and syntax.is_title(bare) and not _CODE.search(bare):
            title, prose = title or printable(bare), number
            continue
        else:
            block, start = [line], number
        prose = 0
    if block:
        yield Document(block, start, title)
    elif prose:
        # Words with no puzzle after them are a mistyped puzzle, and the kind can say how.
        yield Document([title], prose)


def _with_json_joined(lines: Iterable[str]) -> Iterator[tuple[int, str, bool]]:
    """Numbered lines, with the lines of each JSON value joined into one and flagged."""
    value: list[str] = []
    start = depth = 0
    for number, line in enumerate(lines, 1):
        # In JSON Lines, an object that was cut short must not swallow those after it.
        if value and value[0].startswith("{") and line.startswith("{") and line.endswith("}"):
            yield start, "\n".join(value), True
            value = []
        if not value:
            if not (("{" in line or "[" in line) and _JSON_START.match(line)):
                yield number, line, False
                continue
            start, depth = number, 0
        value.append(line)
        outside = _JSON_STRING.sub("", line)
        depth += sum(map(outside.count, "{[")) - sum(map(outside.count, "}]"))
        if depth <= 0:
            yield start, "\n".join(value), True
            value = []
    if value:
        yield start, "\n".join(value), True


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
        raise InputError(cause, start + error.lineno - 1) from None
    except (RecursionError, ValueError):
        raise InputError("this JSON nests too deeply or holds a huge number", start) from None


def _json_documents(text: str, start: int, title: str) -> Iterator[Document | InputError]:
    try:
        value = parse_json(text, start)
    except InputError as error:
        yield error
        return
    for item in value if isinstance(value, list) else [value]:
        if isinstance(item, dict):
            name = "" if item.get("id") is None else printable(str(item["id"]))
            yield Document((), start, name or title, item)
        else:
            yield InputError("a puzzle in JSON must be an object", start)


def solution_lines(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines of a written solution, without its title, comments and status."""
    for number, line in enumerate(lines, 1):
        if STATUS_LINE.match(line):
            return
        line = _COMMENT.sub("", line)
        if line.strip(PADDING) and not _TITLE.match(line):
            yield number, line


def json_solution(lines: Sequence[str], key: str) -> Any:
    """What a JSON result holds under `key`, or a bare JSON list; None if the text is not JSON."""
    text = "\n".join(lines)
    if not re.match(r'\s*(\{|\[\s*["\[\]])', text):
        return None
    value = parse_json(text)
    return required(value, key) if isinstance(value, dict) else value
