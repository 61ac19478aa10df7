"""New puzzles: lay a track, give pieces until the rules solve it, and take back what they can."""

from dataclasses import replace
from itertools import pairwise
from random import Random

from unpuzzle.base.errors import WrongAnswer
from unpuzzle.core.order import DIFFICULTIES, Order, none_found
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.deductions import closure, propagate, solves
from unpuzzle.models.traintracks.advice.lattice import Known, Lattice, bits_of
from unpuzzle.models.traintracks.engines.declarative import checked_tracks
from unpuzzle.models.traintracks.puzzle import SIDES, Cell, End, Puzzle, Track, beyond, check_size

_TRIES = 2_000
_WALKS = 12
_SHARE_OF_TRACK = 0.42
_MAX_SHARE_GIVEN = 0.1
_CANDIDATE_CLUES = 24
#: Up to this many cells, every needless piece is taken back. Beyond, only enough of them.
_THOROUGH_CELLS = 150


def generate(order: Order, run: Run) -> Puzzle:
    (width, height), grade = order.size or (8, 8), order.difficulty or "medium"
    check_size(width, height)
    easier = DIFFICULTIES[: DIFFICULTIES.index(grade)][-1:]
    allowed = max(2, int(_MAX_SHARE_GIVEN * width * height)) if grade == "hard" else width * height
    for _ in range(_TRIES):
        bare, track = _laid(width, height, order.chance)
        lattice = Lattice(bare)
        given = _pruned(
            lattice, track, _enough(lattice, track, grade, order.chance, run), grade, allowed, run
        )
        puzzle = replace(bare, given={**bare.given, **{cell: track.pieces[cell] for cell in given}})
        if len(puzzle.given) > allowed or any(
            solves(lattice, lattice.clues(puzzle), g, run) for g in easier
        ):
            continue
        if checked_tracks(puzzle, run, 2) != [track]:
            raise WrongAnswer("the solver does not confirm that a generated puzzle is unique")
        return replace(puzzle, name=f"{grade.capitalize()} {width}x{height}")
    raise none_found(f"{grade} puzzle of {width}x{height}", _TRIES)


def _laid(width: int, height: int, chance: Random) -> tuple[Puzzle, Track]:
    """A track from the left to the bottom, and its puzzle with only the end pieces given."""

    def flaws(path: list[Cell]) -> float:
        unused_lines = width + height - sum(len({cell[axis] for cell in path}) for axis in (0, 1))
        return unused_lines / (width + height) + abs(len(path) / (width * height) - _SHARE_OF_TRACK)

    path = min((_walk(width, height, chance) for _ in range(_WALKS)), key=flaws)
    cols = tuple(sum(col == c for _, col in path) for c in range(width))
    rows = tuple(sum(row == r for row, _ in path) for r in range(height))
    puzzle = Puzzle(cols, rows, (End(path[0], "W"), End(path[-1], "S")))
    track = Track.along(puzzle, ((min(pair), max(pair)) for pair in pairwise(path)))
    return replace(puzzle, given={end.cell: track.pieces[end.cell] for end in puzzle.ends}), track


def _walk(width: int, height: int, chance: Random) -> list[Cell]:
    """A random depth-first walk, caught on the bottom row when it is nearest the right length."""
    path = [(chance.randrange(max(height - 1, 1)), 0)]
    seen, best, wanted = {path[0]}, list[Cell](), _SHARE_OF_TRACK * width * height
    while path:
        if path[-1][0] == height - 1 and (
            not best or abs(len(path) - wanted) < abs(len(best) - wanted)
        ):
            best = path.copy()
        ahead = (beyond(path[-1], side) for side in SIDES)
        free = [
            (r, c) for r, c in ahead if 0 <= r < height and 0 <= c < width and (r, c) not in seen
        ]
        if free and len(path) > 1:  # Going straight on counts twice, which spreads the track out.
            straight = (2 * path[-1][0] - path[-2][0], 2 * path[-1][1] - path[-2][1])
            free += [straight] * (straight in free)
        if free:
            path.append(chance.choice(free))
            seen.add(path[-1])
        else:
            path.pop()
    return best


def _given(lattice: Lattice, known: Known, track: Track, cells: list[Cell]) -> Known:
    return lattice.with_pieces(known, ((cell, track.pieces[cell]) for cell in cells))


def _enough(
    lattice: Lattice, track: Track, grade: str, chance: Random, run: Run
) -> dict[Cell, Known]:
    """Cells to give, each the most telling of a few, with what the rules knew before it."""
    given: dict[Cell, Known] = {}
    known = closure(lattice, lattice.clues(lattice.puzzle), grade, run)
    while known and (unknown := lattice.unknown(known)):
        vague = map(lattice.cell_of, bits_of(lattice.around(unknown) & lattice.cells))
        candidates = [cell for cell in vague if cell in track.pieces]
        tried = chance.sample(candidates, min(len(candidates), _CANDIDATE_CLUES))
        if not tried:  # The track is whole, and the rules cannot tell that the rest is empty.
            break
        outcomes = {c: propagate(lattice, _given(lattice, known, track, [c]))[0] for c in tried}
        cell = min(outcomes, key=lambda cell: lattice.unknown(outcomes[cell]).bit_count())
        given[cell] = known
        known = closure(lattice, outcomes[cell], grade, run)
    return given


def _pruned(
    lattice: Lattice, track: Track, given: dict[Cell, Known], grade: str, allowed: int, run: Run
) -> list[Cell]:
    """Latest first, drop each piece that the later ones make needless."""
    hurry = grade == "hard" and len(lattice.puzzle.cells) > _THOROUGH_CELLS
    kept: list[Cell] = []
    for earlier, (cell, before) in reversed(list(enumerate(given.items()))):
        few_enough = hurry and earlier + 1 + len(kept) + len(lattice.puzzle.given) <= allowed
        if few_enough or not solves(lattice, _given(lattice, before, track, kept), grade, run):
            kept.append(cell)
    return kept
