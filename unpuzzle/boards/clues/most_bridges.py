"""How many bridges may join two islands."""

from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.settings import Setting
from unpuzzle.boards.text.sections import Token

_USUAL, _LIMIT = 2, 4


class MostBridges(Setting):
    """`board.most_bridges` is from 1 to 4. It is written only when it is not the usual 2."""

    def __init__(self) -> None:
        super().__init__("most_bridges", _USUAL)

    def _parse(self, token: Token) -> int:
        if token.text not in map(str, range(1, _LIMIT + 1)):
            raise InputError(f"{self.key} is a number from 1 to {_LIMIT}", token.line)
        return int(token.text)

    def write(self, board: Board) -> dict[str, Any]:
        return {} if board.layers[self.key] == _USUAL else super().write(board)
