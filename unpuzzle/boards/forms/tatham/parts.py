"""The parts of a game ID, which commas set apart. Each holds what one or two layers do."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from string import ascii_lowercase
from typing import Any, Protocol

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.dots import dots_at
from unpuzzle.boards.clues.labels import Target
from unpuzzle.boards.clues.outside import End
from unpuzzle.boards.clues.rooms import Partition
from unpuzzle.boards.forms.tatham.spellings import (
    TENTS_GAPS,
    Gaps,
    check_count,
    read_sparse,
    tokens_in,
    write_sparse,
)
from unpuzzle.boards.lattice import DOWN, LEFT, RIGHT, UP, Cell, Pair, Spot, place, step

_NUMBER = "[0-9]{1,9}"


class Part(Protocol):
    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        """What each of its layers holds. `board` has those of the earlier parts."""

    def write(self, board: Board) -> str:
        """It may raise `LookupError` for a clue that it has no way to spell."""


def _number(text: str) -> int:
    if not re.fullmatch(_NUMBER, text):
        raise InputError(f"the ID has {quoted(text)} where a number should be; is it cut off?")
    return int(text)


@dataclass
class Numbers:
    """Of any length, in cells."""

    key: str = "numbers"

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        found = read_sparse(text, board.cells, _NUMBER)
        return {self.key: {cell: int(token) for cell, token in found.items()}}

    def write(self, board: Board) -> str:
        clues = {cell: str(number) for cell, number in board.layers[self.key].items()}
        return write_sparse(board.cells, clues, "_")


@dataclass
class Characters:
    """One for each clue, in cells or on corners."""

    key: str
    clues: Mapping[str, Any]
    on_corners: bool = False

    def _places(self, board: Board) -> Sequence[Cell]:
        return list(board.corners) if self.on_corners else board.cells

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        found = read_sparse(text, self._places(board), f"[{''.join(self.clues)}]")
        return {self.key: {at: self.clues[token] for at, token in found.items()}}

    def write(self, board: Board) -> str:
        tokens = {clue: token for token, clue in self.clues.items()}
        clues = {at: tokens[clue] for at, clue in board.layers[self.key].items()}
        return write_sparse(self._places(board), clues)


@dataclass
class EveryCell:
    """A number in each cell, as one character of an alphabet."""

    alphabet: str

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        numbers = list(map(self.alphabet.index, tokens_in(text, f"[{self.alphabet}]")))
        check_count(len(numbers), len(board.cells), "cells")
        return {"numbers": dict(zip(board.cells, numbers, strict=True))}

    def write(self, board: Board) -> str:
        return "".join(self.alphabet[board.numbers[cell] or 0] for cell in board.cells)


@dataclass
class Rooms:
    """The walls across each row, and then down each column."""

    key: str
    noun: str
    gaps: Gaps
    #: Whether a letter may have a count after it, in place of repeats.
    is_counted: bool = False

    def _sides(self, board: Board) -> list[Pair]:
        return [pair for line in board.lines for pair in pairwise(line)]

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        sides = self._sides(board)
        if self.is_counted:
            text = re.sub(
                "([a-z_])([0-9]{1,4})", lambda m: m[1] * int(m[2]), text[: len(sides) + 2]
            )
        walls = set(self.gaps.read(text, sides))
        return {self.key: Partition.of(board, lambda a, b: (a, b) not in walls, self.noun)}

    def write(self, board: Board) -> str:
        walls = set(board.layers[self.key].walls(board))
        text = self.gaps.write(side in walls for side in self._sides(board))
        counted = re.sub(r"(.)\1\1+", lambda run: f"{run[1]}{len(run[0])}", text)
        return counted if self.is_counted else text


class CageSums:
    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        found, cage_of = Numbers().read(text, board)["numbers"], board.cages.room_of
        if len(sums := {cage_of[cell]: total for cell, total in found.items()}) < len(found):
            raise InputError("the ID has two sums in one cage; is it mistyped?")
        return {"sums": sums}

    def write(self, board: Board) -> str:
        sums = {cage[0]: str(board.sums[cage]) for cage in board.cages}
        return write_sparse(board.cells, sums, "_")


_OPERATIONS = {"a": "+", "s": "-", "m": "*", "d": "/"}


class Targets:
    """An operation and a number for each cage."""

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        tokens = tokens_in(text, "[asmd][0-9]*")
        check_count(len(tokens), len(board.cages), "cages")
        targets = (Target(_number(token[1:]), _OPERATIONS[token[0]]) for token in tokens)
        return {"targets": dict(zip(board.cages, targets, strict=True))}

    def write(self, board: Board) -> str:
        letters = {"": "a"} | {operation: letter for letter, operation in _OPERATIONS.items()}
        targets = [board.targets[cage] for cage in board.cages]
        return "".join(f"{letters[operation]}{number}" for number, operation in targets)


@dataclass
class Outside:
    """A number for each line on these sides."""

    sides: Sequence[str]
    between: str
    #: Whether each line has one, and those of each side add up to the same.
    are_counts: bool = False

    def _ends(self, board: Board) -> list[End]:
        lengths = dict.fromkeys(("top", "bottom"), board.width)
        return [End(side, n) for side in self.sides for n in range(lengths.get(side, board.height))]

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        tokens, ends = text.split(self.between), self._ends(board)
        check_count(len(tokens), len(ends), "numbers outside")
        told = zip(ends, tokens, strict=True)
        return {"outside": {end: _number(token) for end, token in told if token or self.are_counts}}

    def write(self, board: Board) -> str:
        return self.between.join(str(board.outside.get(end, "")) for end in self._ends(board))


_WAYS = {"U": UP, "R": RIGHT, "D": DOWN, "L": LEFT}


class Inequalities:
    """Each cell has its number or 0, a letter for each smaller neighbour, and a comma."""

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        text = text.removesuffix(",") + ","  # A table's reader takes the last one for padding.
        check_count(text.count(","), len(board.cells), "cells")
        numbers, signs = {}, dict[Pair, str]()
        for cell, token in zip(board.cells, tokens_in(text, f"{_NUMBER}[URDL]*,"), strict=True):
            if number := int(token.rstrip("URDL,")):
                numbers[cell] = number
            for other in (step(cell, way) for letter, way in _WAYS.items() if letter in token):
                pair = min(cell, other), max(cell, other)
                if other not in board or pair in signs:
                    raise InputError(f"the ID has a sign at {place(cell)} that cannot be there")
                signs[pair] = ">" if cell < other else "<"
        return {"numbers": numbers, "signs": signs}

    def write(self, board: Board) -> str:
        greater = {pair if sign == ">" else pair[::-1] for pair, sign in board.signs.items()}

        def token(cell: Cell) -> str:
            letters = (
                letter for letter, way in _WAYS.items() if (cell, step(cell, way)) in greater
            )
            return f"{board.numbers.get(cell, 0)}{''.join(letters)},"

        return "".join(map(token, board.cells))


class Runs:
    """Those of each column and then of each row, with . between runs and / between lines."""

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        if "," in text:
            raise InputError(
                "the ID is of a variant with cells filled in; leave out all from its ,"
            )
        lines, names = text.split("/"), sorted(board.runs)
        check_count(len(lines), len(names), "lines")
        runs = [tuple(map(_number, line.split("."))) if line else () for line in lines]
        down, across = (sum(map(sum, half)) for half in (runs[: board.width], runs[board.width :]))
        if across < down:
            check_count(across, down, "shaded cells")
        return {"runs": board.runs | dict(zip(names, runs, strict=True))}

    def write(self, board: Board) -> str:
        return "/".join(".".join(map(str, board.runs[name])) for name in sorted(board.runs))


class Trees:
    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        return {"trees": dict.fromkeys(TENTS_GAPS.read(text, board.cells), "T")}

    def write(self, board: Board) -> str:
        return TENTS_GAPS.write(cell in board.trees for cell in board.cells)


class Dots:
    """a to y skip 0 to 24 spots before a white dot, and capitals before a black one. z skips 25."""

    def _spots(self, board: Board) -> list[Spot]:
        return list(product(range(1, 2 * board.height), range(1, 2 * board.width)))

    def read(self, text: str, board: Board) -> Mapping[str, Any]:
        spots, dots, index = self._spots(board), {}, 0
        for letter in tokens_in(text, "[a-zA-Y]"):
            index += ascii_lowercase.index(letter.lower()) + (letter != "z")
            if letter != "z":
                dots[index - 1] = letter.isupper()
        if index > len(spots) or not text.rpartition("z")[2]:
            check_count(index, len(spots), "places")
        return {"dots": dots_at(board, {spots[at]: is_black for at, is_black in dots.items()})}

    def write(self, board: Board) -> str:
        dots, text, gap = dict(board.dots.values()), "", 0
        for spot in self._spots(board):
            if spot in dots:
                letter = ascii_lowercase[gap % 25]
                text += "z" * (gap // 25) + (letter.upper() if dots[spot] else letter)
            gap = 0 if spot in dots else gap + 1
        return text
