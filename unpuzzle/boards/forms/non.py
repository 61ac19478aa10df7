"""A `.non` file: a line for each fact about the picture, and runs under `rows` and `columns`."""

import re
from collections.abc import Sequence
from dataclasses import replace

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, printable
from unpuzzle.boards.board import Board
from unpuzzle.boards.forms import typed
from unpuzzle.boards.layers import Layers
from unpuzzle.boards.text.padding import Line
from unpuzzle.boards.text.sections import Token, whole_number
from unpuzzle.text.table import PADDING

#: A line that tells one fact.
FACT = (
    r"(?i)\s*(title|width|height|by|author|copyright|licen[cs]e|catalogue|description|"
    r"goal|saved|maxrule|colou?r)\b[\s:,;]*(.*)"
)


def suits(layers: Layers) -> bool:
    return [layer.key for layer in layers.clues] == ["runs"]


def read(layers: Layers, bare: Board, lines: Sequence[Line]) -> Board:
    facts, rest = dict[str, Token](), list[Line]()
    for number, text in lines:
        if fact := re.fullmatch(FACT, text):
            facts[fact[1].lower()] = Token(fact[2].strip(PADDING), number)
        else:
            rest.append((number, text))
    if colour := facts.get("color") or facts.get("colour"):
        raise InputError(
            "this is a variant in colours; only black and white is solved", colour.line
        )
    if "title" in facts:
        bare = replace(bare, name=printable(facts["title"].text) or bare.name)
    board = typed.read_lines(layers, bare, rest)
    for key, noun, found in ("width", "column", board.width), ("height", "row", board.height):
        if key in facts and (told := whole_number(facts[key], f"a {key}")) != found:
            cause = f"the {key} is {told}, and the file has {plural(found, noun)}"
            raise InputError(f"{cause}; write 0 for an empty one", facts[key].line)
    return board
