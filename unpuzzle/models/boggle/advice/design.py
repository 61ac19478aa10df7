"""A board that holds given words, by SAT: the path problem again, with the tiles unknown."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import reduce
from itertools import pairwise
from operator import or_
from random import Random

from unpuzzle.base.errors import GaveUp, Impossible
from unpuzzle.base.phrases import plural
from unpuzzle.core.outcome import checked
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.encoders.cardinality import at_most_one, between
from unpuzzle.modelling.cnf import Cnf
from unpuzzle.models.boggle.check import broken_rule
from unpuzzle.models.boggle.formats.rules import asked_word
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Finds, Puzzle, packed
from unpuzzle.solvers.sat import SatSolver

_CONFLICTS = 100_000
_REMEDY = "ask for fewer words, or a larger size"

#: For each tile, the variable that says so.
Choice = Mapping[int, int]


class DesignCnf(Cnf):
    """`holds[letter][tile]`: the tile shows the letter. `at[word][i][tile]`: it is letter i."""

    def __init__(self, tiles: list[int], words: list[str]) -> None:
        super().__init__()
        self.tiles = tiles
        self.holds = {letter: self._choice() for letter in sorted(set("".join(words)))}
        self.at = {word: [self._choice() for _ in word] for word in words}

    def _choice(self) -> Choice:
        return {tile: self.new() for tile in self.tiles}


def holding(board: Puzzle, wanted: Iterable[str], chance: Random, run: Run) -> Puzzle:
    """`board` with as many of its tiles changed as the words need."""
    asked = [board.rules._replace(word=asked_word(word, board.spelling)) for word in wanted]
    words = sorted({rules.word or "" for rules in asked})
    needed, size = reduce(or_, map(Counter, words)), len(board.tiles)
    if needed.total() > size:
        raise Impossible(
            f"no board holds these words: they need {needed.total()} tiles, and it has {size}; "
            f"{_REMEDY}"
        )
    with run.building():
        cnf = DesignCnf(chance.sample(range(size), size), words)
        there_are_enough_of_each_letter(cnf, needed)
        for word in words:
            a_path_spells(cnf, word, board)
    with SatSolver(cnf, run) as solver:
        try:
            true = solver.solve(conflicts=_CONFLICTS)
        except OverBudget:
            raise GaveUp(f"no board that holds these words turned up; {_REMEDY}") from None
    if true is None:
        raise Impossible(
            f"no board of {plural(size, 'tile')} holds these words: "
            f"the solver ruled out every one; {_REMEDY}"
        )

    paths = {
        w: [next(t for t in choice if choice[t] in true) for choice in cnf.at[w]] for w in words
    }
    letters = {tile: letter for w in words for tile, letter in zip(paths[w], w, strict=True)}
    board = replace(
        board, tiles=packed([letters.get(n, tile) for n, tile in enumerate(board.tiles)])
    )
    for rules in asked:
        word = rules.word or ""
        checked(
            broken_rule,
            replace(board, rules=rules),
            Finds.of(board, {word: paths[word]}),
            "the designer",
        )
    return board


def there_are_enough_of_each_letter(cnf: DesignCnf, needed: Counter[str]) -> None:
    """The paths imply these counts, but a SAT solver would take very long to find that out."""
    spare = len(cnf.tiles) - needed.total()
    for tile in cnf.tiles:
        at_most_one(cnf, [choice[tile] for choice in cnf.holds.values()])
    for letter, choice in cnf.holds.items():
        between(cnf, needed[letter], needed[letter] + spare, list(choice.values()))


def a_path_spells(cnf: DesignCnf, word: str, board: Puzzle) -> None:
    around, steps = adjacency_of(board.shape).of, cnf.at[word]
    for letter, choice in zip(word, steps, strict=True):
        cnf.add(*choice.values())
        at_most_one(cnf, list(choice.values()))
        cnf.clauses += [(-at, cnf.holds[letter][tile]) for tile, at in choice.items()]
    for tile in cnf.tiles:
        at_most_one(cnf, [choice[tile] for choice in steps])
        for this, other in [*pairwise(steps), *pairwise(steps[::-1])]:
            cnf.add(-this[tile], *(other[neighbour] for neighbour in around(tile)))
