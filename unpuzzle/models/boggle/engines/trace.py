"""One word at a time: cheap reasons why it cannot be there, a short search, and then SAT."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from unpuzzle.core.run import Run
from unpuzzle.models.boggle import model
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Grid, Puzzle
from unpuzzle.models.boggle.walks import Walks
from unpuzzle.models.boggle.weigh import best_paths
from unpuzzle.models.boggle.words.lexicon import lexicon_of

_SHORT_SEARCH = 20_000


class Tracer(Walks):
    def trace_all(self, words: Iterable[str], by_sat: bool = False) -> dict[str, list[int]]:
        paths = {word: self._trace(word, by_sat) for word in self.candidates(words)}
        return {word: path for word, path in paths.items() if path}

    def _trace(self, word: str, by_sat: bool) -> list[int]:
        self.run.check_time()
        if not by_sat and (path := self._short_search(word)) is not None:
            return path
        layers = self.layers(word)
        if not layers[0]:
            return []
        with self.run.paused():
            from unpuzzle.solvers.sat import SatSolver
        self.run.count(formulas=1)
        with self.run.building():
            cnf = model.build(self, word, layers)
        with SatSolver(cnf, self.run) as solver:
            return model.tiles_in(cnf.true_names(solver.solve() or ()))

    def _short_search(self, word: str) -> list[int] | None:
        """A path, or [] if there is none, or None if it is too soon to say."""
        path: list[int] = []
        stack: list[tuple[int, Iterator[int]]] = [(0, self.starting(word))]
        for _ in range(_SHORT_SEARCH):
            offset, untried = stack[-1]
            if offset == len(word):
                return path
            tile = next((tile for tile in untried if tile not in path), None)
            if tile is not None:
                path.append(tile)
                offset, tiles = self.following(word, offset, tile)
                stack.append((offset, iter(tiles)))
            elif path:
                path.pop()
                stack.pop()
            else:
                return []
        return None


def words(puzzle: Puzzle, run: Run) -> Mapping[str, Sequence[int]]:
    """The `sat` engine."""
    rules = puzzle.rules
    with run.building():
        listed = [rules.word] if rules.word else lexicon_of(rules.words).words
    return best_paths(puzzle, Tracer(puzzle, run).trace_all(listed, by_sat=True), run)


def warm_up(puzzle: Puzzle) -> None:
    """Load the word list and networkx, which no engine should be timed for."""
    lexicon_of(puzzle.rules.words).lacking([""])
    adjacency_of(Grid(1, 1))
