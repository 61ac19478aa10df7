"""What a layer owns: its text, its part of a link, its shapes and its words."""

from collections.abc import Container, Hashable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from unpuzzle.base.errors import UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import Canvas
from unpuzzle.boards.lattice import Cell, Group, Spot, middle_of, place
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sections import Sections
from unpuzzle.boards.text.sketch import Form, Sketch
from unpuzzle.boards.text.spellings import Body
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model

#: What is known of an answer: each fact, and whether it is true.
Known = Mapping[Name, bool]


class Layer:
    #: What it needs of a drawing in text, whatever the board.
    form = Form()

    def form_for(self, board: Board) -> Form:
        return self.form


class ClueLayer(Layer):
    """`board.KEY` is what it holds, usually a mapping from each place to its clue."""

    key: str
    #: Whether its typed form is a token for each cell.
    is_a_grid = False

    @property
    def headings(self) -> Sequence[str]:
        """Those of its sections in the typed form, which are its keys in JSON too."""
        return (self.key,)

    def blank(self, board: Board) -> Any:
        """What it holds on a board with no clues."""
        return {}

    def read(self, sections: Sections, board: Board) -> Any:
        """`board` has the earlier layers. Its size is known once a layer has told `sections`."""
        raise NotImplementedError

    def write(self, board: Board) -> Mapping[str, Any]:
        """For each heading: rows of tokens, one row, or a single value."""
        raise NotImplementedError

    def from_link(self, body: Body, board: Board) -> Any:
        return self.blank(board)

    def to_link(self, board: Board) -> str:
        if board.layers[self.key] != self.blank(board):
            raise UsageError(f"a link cannot hold the {self.key.replace('_', ' ')} of this puzzle")
        return ""

    def sketch(self, board: Board, sketch: Sketch) -> None:
        raise NotImplementedError

    def scan(self, scan: Scan, board: Board) -> Any:
        """The reverse of `sketch`."""
        raise NotImplementedError

    def paint(self, board: Board, canvas: Canvas) -> None:
        raise NotImplementedError

    def noun(self, clue: Any) -> str:
        """What a clue's value is called."""
        return str(clue)

    def describe(self, board: Board, clue: Hashable) -> str | None:
        """A constraint's clue in words, if it is one of this layer's."""
        return None

    def spots(self, board: Board, clue: Hashable) -> Iterable[Spot]:
        """Where such a clue is printed."""
        return ()

    def places(self, board: Board) -> Sequence[Any]:
        """Where a clue may stand, if it holds a mapping from some of these to their clues."""
        return ()

    def options(self, board: Board) -> Sequence[Any]:
        """The clues that a generator may try in any of those places, or drop from them."""
        return ()

    def without(self, board: Board, places: Container[Any]) -> Board:
        """The board once a generator has dropped the clues of these places."""
        clues = board.layers[self.key]
        return board.having(self.key, {at: clues[at] for at in clues if at not in places})

    def twin(self, board: Board, at: Any) -> Any:
        """The place that a half turn takes this one to."""
        return (board.height - 1 - at[0], board.width - 1 - at[1]) if is_cell(at) else at

    def changes(self, board: Board, near: Cell, chance: Random) -> Iterator[Board]:
        """Boards that differ a little from this one near a cell, for a generator to try."""
        return iter(())

    def slips(self, board: Board, clue: Any) -> Iterator[tuple[str, Board]]:
        """What the setter may have meant in place of a clue, in words and as a board."""
        clues = board.layers[self.key]
        if not (isinstance(clues, Mapping) and clue in clues):
            return
        named, value = self.describe(board, clue), clues[clue]
        rest = {at: other for at, other in clues.items() if at != clue}
        others = [option for option in self.options(board) if option != value]
        if isinstance(value, int):
            others.sort(key=lambda number: abs(number - value))
        moves = board.graph.get(clue, ()) if is_cell(clue) else ()
        yield f"take out {named}", board.having(self.key, rest)
        for cell in (cell for cell in moves if cell not in clues):
            yield f"move {named} to {place(cell)}", board.having(self.key, rest | {cell: value})
        for other in others:
            yield (
                f"change {named} to {self.noun(other)}",
                board.having(self.key, rest | {clue: other}),
            )


class AnswerLayer(Layer):
    """Its facts all start with its word, as in ("shaded", 2, 5)."""

    word: str
    #: The length of a fact: the word, and its numbers.
    arity = 3

    def variables(self, board: Board, model: Model) -> Any:
        raise NotImplementedError

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        raise NotImplementedError

    def scan(self, scan: Scan, board: Board) -> Iterable[Name]:
        """The facts that a drawing shows to be true."""
        raise NotImplementedError

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        raise NotImplementedError

    def spot(self, board: Board, fact: Name) -> Spot:
        return middle_of(cell_of(fact))

    def where(self, board: Board, fact: Name) -> str:
        return place(cell_of(fact))

    def say(self, board: Board, fact: Name, value: bool) -> str:
        """That a fact is true, or false, as part of a sentence."""
        raise NotImplementedError

    def drawn_when_false(self, board: Board) -> Iterable[Name]:
        """The facts that a finished answer shows either way."""
        return ()

    def printed(self, board: Board) -> Iterable[Name]:
        """The facts that the clues show already, as true or as false."""
        return ()


def cell_of(fact: Any) -> Cell:
    return fact[1], fact[2]


class Layers(NamedTuple):
    """All that a board of one genre is made of."""

    clues: Sequence[ClueLayer]
    answers: Sequence[AnswerLayer]

    @property
    def form(self) -> Form:
        return Form.of(layer.form for layer in (*self.clues, *self.answers))

    def form_for(self, board: Board) -> Form:
        return Form.of(layer.form_for(board) for layer in (*self.clues, *self.answers))

    def blank(self, board: Board) -> Board:
        for layer in self.clues:
            board = board.having(layer.key, layer.blank(board))
        return board

    def each_answer(self, known: Known) -> list[tuple[AnswerLayer, Known]]:
        return [(a, {f: v for f, v in known.items() if f[0] == a.word}) for a in self.answers]

    def owner(self, fact: Name) -> AnswerLayer | None:
        return next((layer for layer in self.answers if layer.word == fact[0]), None)

    def describe(self, board: Board, thing: Any) -> str:
        """A clue, or the place that a constraint is about."""
        for layer in self.clues:
            if words := layer.describe(board, thing):
                return words
        if isinstance(thing, Group):
            return thing.name
        if is_cell(thing):
            return place(thing)
        if thing in board.squares:
            return f"the 2×2 block at {place(thing[0])}"
        if isinstance(thing, tuple) and all(map(is_cell, thing)):
            return " with ".join(self.describe(board, cell) for cell in thing)
        return str(thing)

    def spots(self, board: Board, clue: Any) -> list[Spot]:
        if own := [spot for layer in self.clues for spot in layer.spots(board, clue)]:
            return own
        cells = [clue] if is_cell(clue) else clue if isinstance(clue, tuple) else ()
        return [middle_of(cell) for cell in cells if is_cell(cell)]


def is_cell(thing: object) -> bool:
    return isinstance(thing, tuple) and len(thing) == 2 and all(type(n) is int for n in thing)
