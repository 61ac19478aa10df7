"""The rules of Train Tracks. Every engine but `dfs`, the exports and the explanations use these."""

from collections.abc import Set

from unpuzzle.core.lazy import Lazy
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.expressions import Condition
from unpuzzle.modelling.model import Model
from unpuzzle.models.traintracks import lemmas
from unpuzzle.models.traintracks.puzzle import GLYPHS, Clue, Puzzle, Track

ONE_TRACK = "one track runs from A to B"
COUNTS_HOLD = "lines hold their counts"
GIVENS_STAY = "given cells stay"


def rules(puzzle: Puzzle) -> Model:
    model, (a, b) = Model(puzzle), puzzle.ends
    track = model.variables("track", puzzle.cells)

    with model.rule(ONE_TRACK):
        model.one_path(puzzle.lattice.graph, a.cell, b.cell, visits=track)

    with model.rule(COUNTS_HOLD):
        for line in puzzle.lines:
            if line.pieces is not None:
                model.count(track[line.cells], line.pieces, clue=line.clue)

    with model.rule(GIVENS_STAY):
        for cell, mark in sorted(puzzle.marks.items()):
            model.add(conditions_of(model, clue := Clue("cell", cell, mark)), clue=clue)

    model.lemmas = lemmas.against_loops
    model.presenter = Lazy(f"{__package__}.layers.presenter:OnRails")
    return model


def conditions_of(model: Model, clue: Clue) -> list[Condition]:
    """What is true if a cell is empty, holds track of some shape, or track by certain sides."""
    track, joined = model["track"][clue.where], model["joined"]
    if clue.value in ("empty", "track"):
        return [track if clue.value == "track" else ~track]
    sides = model.puzzle.edges_at(clue.where).items()
    known = [(side, edge) for side, edge in sides if side in clue.value or clue.value in GLYPHS]
    return [track, *(joined[e] if side in clue.value else ~joined[e] for side, e in known)]


def track_of(puzzle: Puzzle, true: Set[Name]) -> Track:
    joined = (name[1:] for name in true if name[0] == "joined" and len(name) == 5)
    return Track.along(puzzle, (((r, c), (s, d)) for r, c, s, d in sorted(joined)))
