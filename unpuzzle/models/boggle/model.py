"""One word as a path problem in CNF: the `sat` engine, and the formula that is exported."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import replace

from unpuzzle.base.errors import UsageError
from unpuzzle.core.parts.exchange import Encoding
from unpuzzle.core.run import Run
from unpuzzle.encoders.cardinality import at_most_one, require_any
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.models.boggle.check import broken_rule
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.walks import Layers, Walks
from unpuzzle.models.boggle.weigh import best_paths
from unpuzzle.models.boggle.words.wordlist import word_list

LEGEND = (
    "at(i,t): tile t spells the word from its letter i on. Both count from 0, the tiles",
    "in reading order. Projected on these variables, the models are exactly the word's paths.",
)


class PathCnf(Cnf):
    """`at[offset, tile]`: the word goes on with this tile after that many letters."""

    def __init__(self, board: Walks, word: str, layers: Layers) -> None:
        super().__init__()
        self.board = board
        self.word = word
        places = [(offset, tile) for offset, layer in enumerate(layers) for tile in sorted(layer)]
        self.at = {place: self.new(("at", *place)) for place in places}


def build(board: Walks, word: str, layers: Layers) -> PathCnf:
    cnf = PathCnf(board, word, layers)
    require_any(cnf, [at for (offset, _), at in cnf.at.items() if offset == 0])
    each_tile_touches_the_next(cnf)
    nothing_is_used_twice(cnf)
    return cnf


def each_tile_touches_the_next(cnf: PathCnf) -> None:
    leading: dict[int, list[int]] = defaultdict(list)
    for (offset, tile), at in cnf.at.items():
        after, tiles = cnf.board.following(cnf.word, offset, tile)
        successors = [cnf.at[after, other] for other in tiles if (after, other) in cnf.at]
        if after < len(cnf.word):
            cnf.add(-at, *successors)
        if offset:
            cnf.add(-at, *leading[at])
        for successor in successors:
            leading[successor].append(at)


def nothing_is_used_twice(cnf: PathCnf) -> None:
    """One tile for each offset, and one offset for each tile."""
    for axis in 0, 1:
        groups = defaultdict(list)
        for place, at in cnf.at.items():
            groups[place[axis]].append(at)
        for group in groups.values():
            at_most_one(cnf, group)


def tiles_in(true: Set[Name]) -> list[int]:
    return [name[2] for name in sorted(true) if name[0] == "at" and len(name) == 3]


def encode(puzzle: Puzzle) -> Encoding:
    if (word := puzzle.rules.word) is None:
        raise UsageError("a formula needs --word; for the board's graph, use --format graphml")
    board = Walks(puzzle, Run())
    return Encoding(build(board, word, board.layers(word)), LEGEND)


def decode(puzzle: Puzzle, true: Set[Name]) -> Finds:
    """The formula knows no bonuses, so the solver's path shows only that the word is there."""
    traced = {puzzle.rules.word or "": tiles_in(true)}
    finds = Finds.of(puzzle, traced)
    if not puzzle.bonuses or broken_rule(puzzle, finds):
        return finds
    return Finds.of(puzzle, best_paths(puzzle, traced, Run()))


def stated(puzzle: Puzzle) -> Puzzle:
    """The formula asks only for the word's path, whatever the list and the least length."""
    word = puzzle.rules.word
    return replace(
        puzzle, rules=puzzle.rules._replace(words=word_list([word or ""], False), min_length=1)
    )
