"""Addresses of puzz.link and its kin: HOST/p?TYPE/WIDTH/HEIGHT/BODY."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import unquote

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.lattice import check_size
from unpuzzle.boards.layers import Layers
from unpuzzle.boards.text.spellings import Body

#: The start of one.
ADDRESS = re.compile(r"<?(?:https?://)?[\w.-]+\.[a-z]+/(?:[\w./-]*/)?p(?:\.html)?\?", re.I)

_QUERY = re.compile(
    r"([a-z0-9-]+?)(?:_edit|_play)?/((?:[a-z][^/]*/)*)(\d{1,9})/(\d{1,9})/(.*)", re.S
)


class Link(NamedTuple):
    type: str
    flags: str
    height: int
    width: int
    body: str

    @classmethod
    def of(cls, address: str) -> "Link":
        query = address.strip().strip("<>").partition("?")[2]
        # A bare % is a clue in some genres, so only what a browser would have encoded is undone.
        query = re.sub(r"%(2[bfe5d]|5f)", lambda code: unquote(code[0]), query, flags=re.I)
        if not (match := _QUERY.fullmatch(query)):
            raise InputError(
                "the link is cut off, or has no puzzle: it needs TYPE/WIDTH/HEIGHT/..."
            )
        return cls(match[1], match[2].rstrip("/"), int(match[4]), int(match[3]), match[5])


def read(layers: Layers, bare: Board, link: Link, harmless_flags: str = "") -> Board:
    if set(link.flags) - set(harmless_flags):
        raise InputError(
            f"the link is to a variant of {bare.kind}, {quoted(link.flags)}, with other rules"
        )
    check_size(link.height, link.width)
    board, body = replace(bare, height=link.height, width=link.width), Body(link.body.rstrip("/"))
    for layer in layers.clues:
        board = board.having(layer.key, layer.from_link(body, board))
    if body.rest:
        raise InputError(f"the link goes on after the grid is full, with {quoted(body.rest)}")
    return board


def write(layers: Layers, types: Sequence[str], board: Board) -> str:
    body = "".join(layer.to_link(board) for layer in layers.clues)
    return f"https://puzz.link/p?{types[0]}/{board.width}/{board.height}/{body}"
