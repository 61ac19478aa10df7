"""The deductions that a person makes, in three grades. They use no solver."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from unpuzzle.base.phrases import plural
from unpuzzle.core.run import Run
from unpuzzle.modelling.constraints.routes import NO_SEPARATE_LOOP
from unpuzzle.models.traintracks.advice.lattice import Known, Lattice, bits_of
from unpuzzle.models.traintracks.model import ONE_TRACK
from unpuzzle.models.traintracks.puzzle import Line

#: How many rounds of the easy rules a what-if may take.
WHAT_IF_ROUNDS = 6
_NONE = "there is none"


class Deduction(NamedTuple):
    on: int
    off: int
    #: Where to look, why, and the rest of the sentence, which says what follows.
    place: str
    why: str
    so: str
    #: The line whose count it rests on, if any.
    line: Line | None = None
    #: The rule that it cites at its place, unless that place is the line.
    rule: str = ONE_TRACK

    def after(self, known: Known) -> Known:
        return Known(known.on | self.on, known.off | self.off)


Rule = Callable[[Lattice, Known], Iterator[Deduction]]


def _at_least(lattice: Lattice, edges: int) -> tuple[int, int, int]:
    """The cells that have at least one, two and three of these edges."""
    cells, stride = lattice.cells, lattice.stride
    north, south, west, east = edges << stride, edges >> stride, edges << 1, edges >> 1
    upright, level, both_upright, both_level = (
        north | south,
        west | east,
        north & south,
        west & east,
    )
    two = (both_upright | both_level | upright & level) & cells
    return (upright | level) & cells, two, (both_upright & level | both_level & upright) & cells


def _hemmed_in(lattice: Lattice, on: int, off: int) -> tuple[int, int]:
    """The cells with fewer than two sides left open, and the track cells with just two."""
    _, two_open, three_open = _at_least(lattice, lattice.edges ^ lattice.edges & off)
    return lattice.cells ^ two_open, on & (two_open ^ three_open)


def propagate(
    lattice: Lattice, known: Known, changed: int = -1, rounds: int = 10**6
) -> tuple[Known, int, bool]:
    """Apply the easy rules everywhere at once.

    Also returns the cells of any contradiction, and whether the rules came to rest without one.
    """
    on, off = known
    around, cells = lattice.around, lattice.cells
    for _ in range(rounds):
        before = on | off
        off |= around(off & cells)
        entered, complete, branching = _at_least(lattice, on)
        dead, forced = _hemmed_in(lattice, on, off)
        on, off = on | entered | around(forced) & ~off, off | dead | around(complete) & ~on
        if clash := on & off | branching:
            return Known(on, off), clash & cells or around(clash) & cells, False
        if changed := (changed | (on | off) ^ before) & cells:
            settled = on | off
            for line, count, _ in lattice.lines:
                if line & changed:
                    held, room = (on & line).bit_count(), (line ^ off & line).bit_count()
                    if not held <= count <= room:
                        return Known(on, off), line, False
                    if held == count:
                        off |= line & ~on
                    elif room == count:
                        on |= line & ~off
            changed = (on | off) ^ settled
        if on | off == before:
            return Known(on, off), 0, True
    return Known(on, off), 0, False


def counts(lattice: Lattice, known: Known) -> Iterator[Deduction]:
    """A line that has all its pieces takes no more, and one with no room to spare is filled."""
    for cells, count, line in lattice.lines:
        rest, name = cells & lattice.unknown(known), line.name.capitalize()
        held, pieces = (known.on & cells).bit_count(), plural(count, "piece")
        if rest and held == count:
            why = f"{name} already has its {pieces}" if count else f"{name} has no pieces"
            so = f"{'the rest of it' if count else 'it'} is empty"
            yield Deduction(0, rest | lattice.around(rest), line.name, why, so, line)
        elif rest and held + rest.bit_count() == count:
            why = f"{name} needs {pieces} and has no more room than that"
            yield Deduction(rest, 0, line.name, why, "its open cells hold track", line)


def single_cells(lattice: Lattice, known: Known) -> Iterator[Deduction]:
    """A piece has two sides: track that enters a cell goes on, and a dead end stays empty."""
    entered, complete, _ = _at_least(lattice, known.on)
    dead, forced = _hemmed_in(lattice, *known)
    unknown = lattice.unknown(known)
    unfinished = lattice.around(unknown & lattice.edges)
    for cell in bits_of(forced & unfinished & ~complete):
        why = f"The track at {(at := lattice.describe(cell))} has only two sides left to use"
        yield Deduction(lattice.around(cell) & unknown, 0, at, why, "it takes both")
    for cell in bits_of(entered & unknown):
        at = lattice.describe(cell)
        yield Deduction(cell, 0, at, f"The track leads into {at}", "it holds a piece")
    for cell in bits_of(dead & unknown):
        why = f"A piece at {(at := lattice.describe(cell))} would be a dead end"
        yield Deduction(0, cell | lattice.around(cell), at, why, "it is empty")


def _flood(lattice: Lattice, start: int, through: int) -> int:
    while (grown := start | lattice.around(start) & through) != start:
        start = grown
    return start


def loops(lattice: Lattice, known: Known) -> Iterator[Deduction]:
    """Two loose ends stay apart if joining them would close a loop, or finish too soon."""
    one, two, _ = _at_least(lattice, known.on)
    loose, stride = one ^ two, lattice.stride
    bridges = (loose << 1 & loose >> 1 | loose << stride & loose >> stride) & lattice.unknown(known)
    exits = sum(lattice.bit(*end) for end in lattice.puzzle.ends)
    for edge in bits_of(bridges):
        first, second = (
            _flood(lattice, c, known.on) for c in bits_of(lattice.around(edge) & loose)
        )
        joined, at = first | second, lattice.describe(edge)
        if first == second:
            yield Deduction(
                0, edge, at, f"Track across {at} would close a loop", _NONE, rule=NO_SEPARATE_LOOP
            )
        elif joined & exits == exits and (
            known.on & ~joined
            or any((joined & line).bit_count() < n for line, n, _ in lattice.lines)
        ):
            yield Deduction(0, edge, at, f"Track across {at} would join A to B too soon", _NONE)


def reachability(lattice: Lattice, known: Known) -> Iterator[Deduction]:
    """A cell that no track from A can reach is empty."""
    unknown = lattice.unknown(known)
    reached = _flood(lattice, lattice.bit(*lattice.puzzle.ends[0]), known.on | unknown)
    if cut_off := unknown & lattice.cells & ~reached:
        at, why = lattice.describe(cut_off & -cut_off), "The track cannot reach the marked cells"
        yield Deduction(0, cut_off | lattice.around(cut_off), at, why, "they are empty")


def parity(lattice: Lattice, known: Known) -> Iterator[Deduction]:
    """The track crosses a grid line an odd number of times if it parts A from B, else even."""
    unknown = lattice.unknown(known)
    for edges, odd, name in lattice.cuts:
        if (last := edges & unknown).bit_count() == 1:
            crosses = (known.on & edges).bit_count() % 2 != odd
            why = (
                f"The track must cross between {name} an {'odd' if odd else 'even'} number of times"
            )
            so = f"it {'must' if crosses else 'cannot'} cross {lattice.describe(last)}"
            yield Deduction(last * crosses, last * (not crosses), name, why, so)


def what_if(lattice: Lattice, known: Known) -> Iterator[Deduction]:
    """Suppose something beside the track or in a nearly settled line, and follow it a short way."""
    nearly_full = nearly_bare = 0
    for line, count, _ in lattice.lines:
        nearly_full |= line * (count - (known.on & line).bit_count() <= 2)
        nearly_bare |= line * ((line & ~known.off).bit_count() - count <= 2)
    beside = lattice.around(known.on & lattice.cells)
    # What follows from a supposition that came to rest cannot go wrong, so it is not tried.
    harmless = known
    for suppose_on, candidates in (True, beside | nearly_full), (False, beside | nearly_bare):
        for bit in bits_of(candidates & lattice.unknown(known)):
            on, off = bit * suppose_on, bit * (not suppose_on)
            if on & harmless.on or off & harmless.off:
                continue
            reached, clash, is_at_rest = propagate(
                lattice, Known(known.on | on, known.off | off), bit, WHAT_IF_ROUNDS
            )
            if clash:
                yield _refuted(lattice, on, off, clash)
            elif is_at_rest:
                harmless = Known(harmless.on | reached.on, harmless.off | reached.off)


def _refuted(lattice: Lattice, on: int, off: int, clash: int) -> Deduction:
    line = next((line for cells, _, line in lattice.lines if cells == clash), None)
    trouble = f"no piece would fit at {lattice.describe(clash & -clash)}"
    if line:
        trouble = f"{line.name} could not have exactly {plural(line.pieces or 0, 'piece')}"
    at, preposition = lattice.describe(on | off), "at" if (on | off) & lattice.cells else "across"
    supposed = f"{'track' if on else 'no track'} {preposition} {at}"
    why = f"If there were {supposed}, then a few steps later {trouble}"
    return Deduction(off, on, at, why, _NONE if on else "there is some", line)


#: The rules that each grade adds.
GRADES: dict[str, tuple[Rule, ...]] = {
    "easy": (counts, single_cells),
    "medium": (loops, reachability, parity),
    "hard": (what_if,),
}


def beyond_the_easy(lattice: Lattice, known: Known, grade: str) -> tuple[str, list[Deduction]]:
    """All that the first further rule to apply can tell, and its grade."""
    for name in {"easy": (), "medium": ("medium",), "hard": ("medium", "hard")}[grade]:
        for rule in GRADES[name]:
            if found := list(rule(lattice, known)):
                return name, found
    return grade, []


def closure(lattice: Lattice, known: Known, grade: str, run: Run) -> Known | None:
    """All that the rules up to a grade can tell, or None if they meet a contradiction."""
    while True:
        run.check_time()
        known, clash, _ = propagate(lattice, known)
        if clash:
            return None
        _, found = beyond_the_easy(lattice, known, grade)
        if not found:
            return known
        for deduction in found:
            known = deduction.after(known)


def solves(lattice: Lattice, known: Known, grade: str, run: Run) -> bool:
    end = closure(lattice, known, grade, run)
    return end is not None and not lattice.unknown(end)
