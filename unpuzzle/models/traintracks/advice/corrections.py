"""The small mistakes that people make in copying a puzzle, undone one at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product
from typing import Any, NamedTuple

from unpuzzle.base.errors import GaveUp, InputError
from unpuzzle.base.phrases import listed
from unpuzzle.boards.lattice import Cell, place
from unpuzzle.core.run import Run
from unpuzzle.models.traintracks.advice.deductions import closure
from unpuzzle.models.traintracks.advice.lattice import Lattice
from unpuzzle.models.traintracks.engines.declarative import checked_tracks
from unpuzzle.models.traintracks.formats import objects
from unpuzzle.models.traintracks.puzzle import GLYPHS, Clue, End, Malformed, Puzzle

#: A larger model takes longer to build than anyone would wait.
MAX_EXPLAINED_CELLS = 2_500

_AXES = {"rows": "row", "cols": "column"}
_SUM_SECONDS = 1.5


class Edit(NamedTuple):
    #: How unlikely the slip is. A piece turned costs 1.
    cost: float
    description: str
    changes: Mapping[str, Any]


class Correction(NamedTuple):
    description: str
    puzzle: Puzzle
    unique: bool

    def to_json(self) -> dict[str, Any]:
        mended = objects.write(self.puzzle)
        return {"change": self.description, "unique": self.unique, "puzzle": mended}


def corrections(puzzle: Puzzle, run: Run) -> Iterator[Correction]:
    """Each single edit that makes the puzzle solvable, the likeliest first."""
    edits = [*_piece_edits(puzzle), *_end_edits(puzzle), *_count_edits(puzzle)]
    return _solvable(puzzle.as_fields(), sorted(edits, key=lambda edit: edit.cost), run)


def larger_corrections(puzzle: Puzzle, dropped: Sequence[Clue], run: Run) -> Iterator[Correction]:
    """When no one edit will do: the fewest clues that must go, each turned, moved or taken out."""
    pieces = {clue.where: clue.value for clue in dropped if clue.value in GLYPHS}
    lines = {(clue.what, clue.where) for clue in dropped}
    without: dict[str, Any] = {
        "given": {cell: piece for cell, piece in puzzle.given.items() if cell not in pieces},
        **{
            n: frozenset(c for c in getattr(puzzle, n) if ("cell", c) not in lines)
            for n in ("track", "empty")
        },
        **{
            name: _with(getattr(puzzle, name), {i: None for what, i in lines if what == line})
            for name, line in _AXES.items()
        },
    }
    edits = []
    if len(pieces) == len(dropped) == 2:
        alone = [
            replace(puzzle, given={cell: piece}, track=frozenset())
            for cell, piece in pieces.items()
        ]
        near = [
            [edit for edit in _piece_edits(p) if edit.cost <= 1 and "given" in edit.changes]
            for p in alone
        ]
        for a, b in product(*near):
            given = {**without["given"], **a.changes["given"], **b.changes["given"]}
            edits.append(Edit(2, f"{a.description}, and {b.description}", {"given": given}))
    edits.append(Edit(len(dropped), f"take out {listed(dropped)}", without))
    return _solvable(puzzle.as_fields(), edits, run)


def _solvable(fields: Mapping[str, Any], edits: Iterable[Edit], run: Run) -> Iterator[Correction]:
    lattices: dict[object, Lattice] = {}
    for _, description, changes in edits:
        try:
            edited = Puzzle(**{**fields, **changes})
        except InputError:
            continue
        if (frame := (edited.cols, edited.rows, edited.ends)) not in lattices:
            lattices = {**dict(list(lattices.items())[:1]), frame: Lattice(edited)}
        # The rules of thumb dismiss most edits in a fraction of the solver's time.
        lattice = lattices[frame]
        if closure(lattice, lattice.clues(edited), "easy", run) and (
            found := checked_tracks(edited, run, 2)
        ):
            yield Correction(description, edited, len(found) == 1)


def _distance(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _piece_edits(puzzle: Puzzle) -> Iterator[Edit]:
    for cell, piece in sorted(puzzle.given.items()):
        rest, it = (
            {c: p for c, p in puzzle.given.items() if c != cell},
            f"the {piece} at {place(cell)}",
        )
        for other in GLYPHS:
            if other != piece:
                yield Edit(1, f"make {it} {other}", {"given": rest | {cell: other}})
        for target in puzzle.cells:
            in_line = target[0] == cell[0] or target[1] == cell[1]
            if target not in puzzle.given and (in_line or _distance(cell, target) <= 3):
                cost = 2 - 1 / _distance(cell, target) + 0.5 * (not in_line)
                yield Edit(cost, f"move {it} to {place(target)}", {"given": rest | {target: piece}})
        yield Edit(2.4, f"take out {it}", {"given": rest})
    for name in "track", "empty":
        for cell in sorted(marks := getattr(puzzle, name)):
            yield Edit(1, f"take out the mark at {place(cell)}", {name: marks - {cell}})


def _end_edits(puzzle: Puzzle) -> Iterator[Edit]:
    for letter, end in zip("AB", puzzle.ends, strict=True):
        axis = 0 if end.side in "NS" else 1
        for cell in puzzle.cells:
            if cell[axis] == end.cell[axis] and cell != end.cell and cell not in puzzle.given:
                given = {cell if c == end.cell else c: piece for c, piece in puzzle.given.items()}
                ends = tuple(End(cell, end.side) if e == end else e for e in puzzle.ends)
                cost = 2 - 1 / _distance(cell, end.cell)
                yield Edit(cost, f"move {letter} to {place(cell)}", {"ends": ends, "given": given})


def _with(
    counts: tuple[int | None, ...], changes: Mapping[int, int | None]
) -> tuple[int | None, ...]:
    return tuple(changes.get(index, count) for index, count in enumerate(counts))


def _count_edits(puzzle: Puzzle) -> Iterator[Edit]:
    for name, line in _AXES.items():
        counts = getattr(puzzle, name)
        for i, j in combinations(range(len(counts)), 2):
            if counts[i] != counts[j]:
                swapped = {name: _with(counts, {i: counts[j], j: counts[i]})}
                yield Edit(
                    1 if j == i + 1 else 1.4,
                    f"swap the counts of {line}s {i + 1} and {j + 1}",
                    swapped,
                )
    for (r, across), (c, down), step in product(
        enumerate(puzzle.rows), enumerate(puzzle.cols), (-1, 1)
    ):
        if across is not None and down is not None:
            changes = {
                "rows": _with(puzzle.rows, {r: across + step}),
                "cols": _with(puzzle.cols, {c: down + step}),
            }
            both = (
                f"row {r + 1} the count {across + step} and column {c + 1} the count {down + step}"
            )
            yield Edit(3, f"give {both}", changes)


def with_repair(error: Malformed) -> InputError:
    """The error with what an editor needs, and where the sums differ, the counts to try."""
    assert error.refused
    puzzle, doubts = error.refused, list(error.doubts)
    found = _single_counts(puzzle) if puzzle.excess and not doubts else []
    doubts += (
        line.clue[:2]
        for correction in found
        for line, mended in zip(puzzle.lines, correction.puzzle.lines, strict=True)
        if line != mended
    )
    offers = [c._replace(description=f"try {c.description}").to_json() for c in found]
    suspects = ", or ".join(correction.description for correction in found)
    repair = {"draft": objects.write(puzzle), "doubts": doubts, "corrections": offers}
    return InputError(error.cause + f". Try {suspects}" * bool(found), repair=repair)


def _single_counts(puzzle: Puzzle) -> list[Correction]:
    """The likeliest counts that, put right, make the puzzle solvable."""
    fields = puzzle.as_fields()
    edits = [
        Edit(
            1,
            f"{line} {index + 1} with {count + change} for {count}",
            {name: _with(fields[name], {index: count + change})},
        )
        for (name, line), change in zip(_AXES.items(), (puzzle.excess, -puzzle.excess), strict=True)
        for index, count in enumerate(fields[name])
    ]
    found: list[Correction] = []
    with suppress(GaveUp):
        if len(puzzle.cells) <= MAX_EXPLAINED_CELLS:
            found.extend(_solvable(fields, edits, Run(_SUM_SECONDS)))
    return sorted(found, key=lambda correction: not correction.unique)[:3]
