"""Which symbol of a drawing is the peg, which the empty hole, and which no hole at all.

Custom settles most. For the rest the game's sense does: it starts with more pegs than it ends with,
and what is not board lies round the board.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import listed, quoted
from unpuzzle.boards.lattice import grid_graph
from unpuzzle.core.puzzle import Rival
from unpuzzle.modelling.graphs import components
from unpuzzle.models.pegs.formats.boards import NAMED
from unpuzzle.models.pegs.formats.drawing import EMPTIES, FOR_A_GOAL, NO_HOLE, PEGS, Symbols
from unpuzzle.models.pegs.puzzle import Hole, Puzzle, name_of

_REDRAW = "write x for a peg, . for an empty hole and # for no hole"


class _Roles(NamedTuple):
    peg: str | None
    filler: str | None = None


class _Drawing:
    def __init__(self, drawn: Sequence[Symbols], lattice: str, peg: str | None) -> None:
        #: Each symbol as the user wrote it.
        self.spelling = {symbol.lower(): symbol for places in drawn for symbol in places.values()}
        hidden = NO_HOLE if peg != NO_HOLE else None
        self.drawn = [{h: s.lower() for h, s in places.items() if s != hidden} for places in drawn]
        self.lattice = lattice
        self.symbols = sorted({symbol for places in self.drawn for symbol in places.values()})

    def quote(self, symbol: str | None) -> str:
        return quoted(self.spelling.get(symbol or "", symbol))

    def read(self, roles: _Roles) -> Puzzle:
        first, last = ({h for h, s in self.drawn[i].items() if s != roles.filler} for i in (0, -1))
        if odd := first ^ last:
            cause = f"the start and the goal differ in shape: one has no {name_of(min(odd))}"
            raise InputError(f"{cause}; draw the same holes in both, with . for an empty one")
        start, *goal = (frozenset(h for h, s in d.items() if s == roles.peg) for d in self.drawn)
        return Puzzle(frozenset(first), start, goal[0] if goal else None, self.lattice)

    def outside(self, symbol: str) -> set[Hole]:
        """The places with this symbol that hang together with a corner of the drawing."""
        places = self.drawn[0]
        bottom, right = (max(hole[axis] for hole in places) for axis in (0, 1))
        graph = grid_graph(bottom + 1, right + 1)
        bare = {hole for hole in graph if places.get(hole, symbol) == symbol}
        corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)]
        return {
            hole for piece in components(corners, graph, bare) for hole in piece
        } & places.keys()


def puzzle_of(drawn: Sequence[Symbols], lattice: str, peg: str | None, notes: list[str]) -> Puzzle:
    drawing, peg = _Drawing(drawn, lattice, peg), peg and peg.lower()
    everything = listed(map(drawing.quote, drawing.symbols))
    if not drawing.drawn[0]:
        advice = "" if peg else "; if # is the peg, add --peg '#'"
        raise InputError(Advised("the board has no holes", advice))
    if len(drawing.symbols) > 3:
        raise _too_many(everything, [])
    if peg and peg not in drawing.symbols and len(drawing.symbols) > 1:
        raise InputError(f"--peg is {quoted(peg)}, but the board has {everything}; name one")
    rivals: list[Rival] = []
    if len(drawing.symbols) == 3:
        puzzle = _of_three(drawing, peg, notes)
    elif peg:
        puzzle = drawing.read(_Roles(peg))
    else:
        puzzle = _of_two(drawing, notes, rivals)
    for doubt in _other_boards(drawing, puzzle):
        notes.append(f"it is read as drawn, and would be another game if {doubt.condition}")
        rivals.append(doubt)
    if not puzzle.start and NO_HOLE in drawing.spelling and not peg:
        notes.append(Advised("it has no peg", "; if # is the peg, say so with --peg '#'"))
    return replace(puzzle, remarks=(*notes,), rivals=(*rivals,))


def _too_many(symbols: str, likely_pegs: list[str]) -> InputError:
    ways = "".join(f", or say --peg {peg}" for peg in likely_pegs)
    cause = f"a board has two symbols, not {symbols}; {_REDRAW}"
    return InputError(Advised(cause, ways + FOR_A_GOAL))


def _of_two(drawing: _Drawing, notes: list[str], rivals: list[Rival]) -> Puzzle:
    symbols = set(drawing.symbols)
    pegs, empties = symbols & PEGS, symbols & EMPTIES
    if len(pegs) > 1 or len(empties) > 1 or not (pegs or empties or not symbols):
        both = listed(map(drawing.quote, drawing.symbols))
        raise InputError(
            Advised(f"it is unclear which symbol is the peg, with {both}", "; say with --peg")
        )
    peg = min(pegs or symbols - empties, default=None)
    puzzle = drawing.read(_Roles(peg))
    if len(symbols) < 2:
        return puzzle
    (other,) = symbols - {peg}
    swapped, is_custom = drawing.read(_Roles(other)), bool(pegs and empties)
    is_senseless = puzzle.length <= 0 < swapped.length
    if is_senseless and not is_custom:
        why = "since a game starts with more pegs than it ends with"
        advice = f"; --peg {drawing.quote(peg)} reads it the other way"
        notes.append(Advised(f"{drawing.quote(other)} is read as the peg, {why}", advice))
        return swapped
    otherwise = f"{drawing.quote(other)} is the peg"
    advice = f", as with --peg {drawing.quote(other)}"
    if is_senseless or (not is_custom and len(swapped.start) > 2 * len(puzzle.start)):
        read = f"{drawing.quote(peg)} is read as the peg"
        notes.append(Advised(f"{read}, and it is another game if {otherwise}", advice))
    if is_senseless or not is_custom:
        rivals.append(Rival(otherwise + advice, swapped))
    return puzzle


def _of_three(drawing: _Drawing, peg: str | None, notes: list[str]) -> Puzzle:
    counts, readings = Counter(drawing.drawn[0].values()), {}
    for roles in (_Roles(*pair) for pair in permutations(drawing.symbols, 2)):
        (empty,) = set(drawing.symbols) - {*roles}
        if "-1" in counts:
            is_outside = roles.filler == "-1"
        else:
            is_outside = len(drawing.outside(roles.filler or "")) == counts[roles.filler or ""] > 0
        if not is_outside or peg not in (None, roles.peg):
            continue
        with suppress(InputError):
            puzzle = drawing.read(roles)
            against_custom = (roles.peg in EMPTIES) + (empty in PEGS)
            if peg or puzzle.length > 0:
                readings[roles] = (counts[empty] != 1, against_custom), puzzle
    best = [
        roles for roles in readings if readings[roles][0] == min(r[0] for r in readings.values())
    ]
    if len(best) != 1:
        pegs = [drawing.quote(roles.peg) for roles in best if not peg]
        raise _too_many(listed(map(drawing.quote, drawing.symbols)), pegs)
    (roles,) = best
    notes.append(
        f"{drawing.quote(roles.peg)} is read as a peg, and {drawing.quote(roles.filler)} as no hole"
    )
    return readings[roles][1]


def _other_boards(drawing: _Drawing, puzzle: Puzzle) -> Iterator[Rival]:
    """Well-known boards that people draw so that they read as another."""
    rows = max(row for row, _ in puzzle.holes) + 1
    if puzzle.lattice == "square" and rows > 3 and len(puzzle.holes) == rows * (rows + 1) // 2:
        if all(col <= row for row, col in puzzle.holes):
            triangle = replace(puzzle, lattice="triangle")
            yield Rival("the line `lattice: triangle` stood above it", triangle)
    elif (symbol := drawing.drawn[0].get((0, 0))) and (0, 0) in puzzle.holes - puzzle.start:
        holes = puzzle.holes - drawing.outside(symbol)
        if holes in (board.holes for board in NAMED.values()) and holes >= (puzzle.goal or set()):
            yield Rival("# stood in the corners, for no hole", replace(puzzle, holes=holes))
