"""Addresses of puzz.link and its kin: HOST/p?TYPE/WIDTH/HEIGHT/BODY."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.lattice import check_size
from unpuzzle.boards.layers import Layers
from unpuzzle.boards.text.spellings import Body

_PATH = re.compile(r"/((?:[a-z][^/]*/)*)(\d{1,9})/(\d{1,9})/(.*)", re.S)


class Link(NamedTuple):
    flags: str
    height: int
    width: int
    body: str

    @classmethod
    def of(cls, path: str) -> "Link":
        """From what follows the type."""
        if not (match := _PATH.fullmatch(path)):
            raise InputError("the link is cut off: it needs TYPE/WIDTH/HEIGHT/...; copy all of it")
        return cls(match[1].rstrip("/"), int(match[3]), int(match[2]), match[4])


def read(layers: Layers, bare: Board, link: Link, harmless_flags: str = "") -> Board:
    if set(link.flags) - set(harmless_flags):
        raise InputError(
            f"the link is to a variant of {bare.kind}, {quoted(link.flags)}, with other rules; "
            f"to solve it by the usual ones, take {quoted(link.flags + '/')} out of the link"
        )
    check_size(link.height, link.width)
    board, body = replace(bare, height=link.height, width=link.width), Body(link.body.rstrip("/"))
    for layer in layers.clues:
        board = board.having(layer.key, layer.from_link(body, board))
    if body.rest:
        raise InputError(f"the link goes on after the grid is full, with {quoted(body.rest)}")
    return board


def write(layers: Layers, types: Sequence[str], board: Board) -> str:
    """A link that would not read back as the same puzzle is refused."""
    body = "".join(layer.to_link(board) for layer in layers.clues)
    with suppress(InputError):
        if (
            read(layers, replace(board, layers={}), Link("", board.height, board.width, body))
            == board
        ):
            return f"https://puzz.link/p?{types[0]}/{board.width}/{board.height}/{body}"
    raise UsageError("a link cannot hold all the clues of this puzzle; convert to grid or json")
