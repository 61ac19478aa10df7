"""A genre: its layers and its rules, and the model that they make of a board."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from unpuzzle.base.errors import UnpuzzleError, UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.lattice import Cell
from unpuzzle.boards.layers import Layers
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.check import broken_rule

#: Gives the clues for an answer, where they cannot be chosen or dropped one by one.
Fill = Callable[[Board, Answer, Random], Mapping[Cell, Any]]


@dataclass
class Genre:
    name: str
    summary: str
    example: str
    layers: Layers
    #: (board, model, the variables of each answer layer)
    rules: Callable[..., None]
    #: The rules as a player is told them.
    prose: str = ""
    #: Other names by which people know it.
    aliases: Sequence[str] = ()
    #: What puzz.link calls it, the usual name first.
    link: Sequence[str] = ()
    fill: Fill | None = None
    #: The flags of a link that change only how it is drawn. Any other is a variant, and refused.
    link_flags: str = ""
    _latest: Model | None = None

    def bare(self, name: str, height: int = 0, width: int = 0) -> Board:
        return Board(height, width, self.name, name=name)

    def layers_of(self, board: Board) -> Layers:
        return self.layers

    def layers_of_any(self) -> Layers:
        """For a drawing, whose board is not known yet."""
        return self.layers

    def model(self, board: Board) -> Model:
        model = Model(board)
        model.describe = partial(self.layers.describe, board)
        with slips_placed(
            self.rules, f"{self.name} fail on this {board.width}x{board.height} grid"
        ):
            self.rules(board, model, *(a.variables(board, model) for a in self.layers.answers))
        self._latest = model.copy()
        return model

    def as_built(self, board: Board) -> Model:
        """Checking follows a solve, and need not build its model again."""
        latest = self._latest
        return latest if latest and latest.puzzle is board else self.model(board)

    def check(self, board: Board, answer: Answer) -> str | None:
        def where(fact: Name) -> str | None:
            layer = self.layers_of(board).owner(fact)
            return layer.where(board, fact) if layer and len(fact) == layer.arity else None

        return broken_rule(self.as_built(board), answer, where)

    def rules_in_words(self, board: Board) -> str:
        sentences = (f"{rule[0].upper()}{rule[1:]}." for rule in self.as_built(board).rules)
        return self.prose or " ".join(sentences)


@contextmanager
def slips_placed(rules: Callable[..., None], what: str) -> Iterator[None]:
    """A mistake in someone's rules is theirs to mend, so it is placed in their file."""
    try:
        yield
    except (
        UsageError,
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        NameError,
        ArithmeticError,
    ) as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = getattr(getattr(rules, "__code__", None), "co_filename", None)
        frame = next((f for f in reversed(frames) if f.filename == theirs), frames[-1])
        cause = error if isinstance(error, UnpuzzleError) else repr(error)
        at = f"{Path(frame.filename).name}, line {frame.lineno}"
        raise UsageError(f"the rules of {what}, at {at}: {cause}") from error
