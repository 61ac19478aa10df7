"""The few things that a genre may tell the generator. Each has a default that suits many."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from unpuzzle.boards.board import Board
from unpuzzle.boards.lattice import Cell
from unpuzzle.modelling.values import Answer


@dataclass(frozen=True, kw_only=True)
class Recipe:
    #: The usual (width, height).
    size: tuple[int, int] = (10, 10)
    #: Gives a blank board what must come before an answer, such as its rooms. It may give the
    #: answer too, or None if this try has failed.
    draft: Callable[[Board, Random], Board | tuple[Board, Answer] | None] | None = None
    #: Like the rules, it adds to a model what a handsome answer is.
    handsome: Callable[..., None] | None = None
    #: False if the rules mean nothing without clues, so that `handsome` states the answers alone.
    needs_no_clues: bool = True
    #: The share of an answer's Booleans that sampling tries to make true.
    share: float = 0.3
    #: All the clues of an answer, or None if it can have none. By default each layer puts a clue
    #: that the answer keeps wherever one fits.
    derive: Callable[[Board, Answer, Random], Board | None] | None = None
    #: A puzzle and its answer that differ a little near a cell, with all their clues, or None.
    #: By default the layers offer changes, or the answer is sampled again round the cell.
    vary: Callable[[Board, Answer, Cell, Random], tuple[Board, Answer] | None] | None = None
    #: The keys of the layers whose clues may be dropped, in order. By default, any that can be.
    optional: Sequence[str] | None = None
    #: Whether it is the custom that clues look the same after a half turn.
    symmetric: bool = False
