"""Straight bridges between islands."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.boards.board import Board
from unpuzzle.boards.canvas import STROKES, Canvas, point
from unpuzzle.boards.lattice import Cell, Pair, Spot, middle_of, place, side_between
from unpuzzle.boards.layers import AnswerLayer, Known
from unpuzzle.boards.text.scan import Scan
from unpuzzle.boards.text.sketch import CROSS, Form, Glyph, Sketch
from unpuzzle.drawing.scene import ACCENT, Lines
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.constraints.base import Constraint
from unpuzzle.modelling.constraints.unary import InUnary, Unary, UnarySum
from unpuzzle.modelling.expressions import BoolVar
from unpuzzle.modelling.model import Model

#: For one bridge, two, three and four.
_LEVEL = list(map(Glyph, "─═≡≣", "-=EB"))
_UPRIGHT = list(map(Glyph, "│║⦀⁞", "|HWM"))
_CHARACTERS = "".join(character for glyph in _LEVEL + _UPRIGHT for character in glyph)
_AMOUNTS = ["single", "double", "triple", "fourfold"]
_APART = 0.2


class Spans:
    """The variables for each two islands that face each other."""

    def __init__(self, bridges: Mapping[Pair, Unary], owner: int) -> None:
        #: Whether they have any bridge.
        self.joined = {pair: BoolVar(count[0], owner) for pair, count in bridges.items()}
        self._at: dict[Cell, list[Unary]] = {}
        for pair, count in bridges.items():
            for island in pair:
                self._at.setdefault(island, []).append(count)

    def add_up_to(self, total: int, at: Cell) -> Constraint:
        """That so many bridges end at an island."""
        return UnarySum(self._at.get(at, []), total)

    def crossings(self) -> Iterator[tuple[Cell, Pair, Pair]]:
        """Each cell that two spans pass over, with those two."""
        over: dict[Cell, Pair] = {}
        for pair in self.joined:
            for cell in _water(pair):
                if over.setdefault(cell, pair) is not pair:
                    yield cell, over[cell], pair


class Bridges(AnswerLayer):
    """A fact names two of `board.islands`, and their bridges: from 1 to `board.most_bridges`."""

    word = "bridges"
    arity = 6
    form = Form(has_sides=True, has_strokes=True, is_unruled=True)

    def variables(self, board: Board, model: Model) -> Spans:
        pairs, most = _facing(board), board.most_bridges
        keys = [(*a, *b, count) for a, b in pairs for count in range(1, most + 1)]
        literals = model.variables(self.word, keys).indices
        exactly = [literals[start : start + most] for start in range(0, len(keys), most)]
        at_least = [[*model.new(most - 1), own[-1]] for own in exactly]
        model.always(InUnary(list(zip(exactly, at_least, strict=True))))
        return Spans(dict(zip(pairs, at_least, strict=True)), model.false.owner)

    def sketch(self, board: Board, known: Known, sketch: Sketch) -> None:
        for fact in filter(known.get, known):
            pair, count = _parts(fact)
            glyph = _glyphs(pair)[count - 1]
            for side in _sides(pair):
                sketch.put(side, glyph, "answer")
            for cell in _water(pair):
                (sketch.fill if _is_level(pair) else sketch.write)(cell, glyph, "answer")
        for pair in _ruled_out(board, known):
            sketch.put(_sides(pair)[len(_sides(pair)) // 2], CROSS, "faint")

    def scan(self, scan: Scan, board: Board) -> Iterable[Name]:
        drawn = {
            side_between(*two): count for two in board.neighbours if (count := _count(scan, two))
        }
        facts = []
        for pair in _facing(board):
            count, *others = {drawn.pop(side, 0) for side in _sides(pair)}
            if others:
                raise InputError(f"the bridges {_between(pair)} are not drawn the whole way")
            for spot in map(middle_of, _water(pair) if count else ()):
                if not scan.texts.get(spot, "").strip(_CHARACTERS):
                    scan.take(spot)
            facts += [(self.word, *pair[0], *pair[1], count)] * bool(count)
        for row, column in drawn:
            near = place(((row - 1) // 2, (column - 1) // 2))
            raise InputError(f"the bridge at {near} does not run between two islands")
        return facts

    def paint(self, board: Board, known: Known, canvas: Canvas) -> None:
        paths = []
        for fact in filter(known.get, known):
            pair, count = _parts(fact)
            for bridge in range(count):
                aside = _APART * (bridge - (count - 1) / 2)
                right, down = (0, aside) if _is_level(pair) else (aside, 0)
                paths.append([(x + right, y + down) for x, y in map(point, map(middle_of, pair))])
        if paths:
            canvas.add(STROKES, Lines(paths, ACCENT, 0.07))

    def spot(self, board: Board, fact: Name) -> Spot:
        sides = _sides(_parts(fact)[0])
        return sides[len(sides) // 2]

    def where(self, board: Board, fact: Name) -> str:
        return f"the span {_between(_parts(fact)[0])}"

    def say(self, board: Board, fact: Name, value: bool) -> str:
        amount = _AMOUNTS[_parts(fact)[1] - 1]
        return f"{self.where(board, fact)} holds {'a' if value else 'no'} {amount} bridge"


def _facing(board: Board) -> list[Pair]:
    in_rows = pairwise(sorted(board.islands))
    in_columns = pairwise(sorted(board.islands, key=lambda cell: cell[::-1]))
    level = [(a, b) for a, b in in_rows if a[0] == b[0]]
    return level + [(a, b) for a, b in in_columns if a[1] == b[1]]


def _ruled_out(board: Board, known: Known) -> set[Pair]:
    counts = range(1, board.most_bridges + 1)
    return {
        _parts(fact)[0]
        for fact in known
        if all(known.get((*fact[:-1], count)) is False for count in counts)
    }


def _parts(fact: Any) -> tuple[Pair, int]:
    return (fact[1:3], fact[3:5]), fact[5]


def _is_level(pair: Pair) -> bool:
    return pair[0][0] == pair[1][0]


def _glyphs(pair: Pair) -> list[Glyph]:
    return _LEVEL if _is_level(pair) else _UPRIGHT


def _water(pair: Pair) -> list[Cell]:
    (r, c), (s, d) = pair
    return [(r, n) for n in range(c + 1, d)] if r == s else [(n, c) for n in range(r + 1, s)]


def _sides(pair: Pair) -> list[Spot]:
    return [side_between(*two) for two in pairwise([pair[0], *_water(pair), pair[1]])]


def _between(pair: Pair) -> str:
    return f"from {place(pair[0])} to {place(pair[1])}"


def _count(scan: Scan, neighbours: Pair) -> int:
    """How many bridges are drawn from a cell to the next."""
    side = side_between(*neighbours)
    glyphs = enumerate(_glyphs(neighbours), 1)
    return next((n for n, glyph in glyphs if scan.takes(side, *glyph)), int(scan.has_stroke(side)))
