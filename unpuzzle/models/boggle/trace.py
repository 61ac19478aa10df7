"""One word at a time: cheap reasons why it cannot be there, a short search, and then SAT."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from unpuzzle.core.run import Run
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.lexicon import lexicon_of
from unpuzzle.models.boggle.puzzle import Grid, Puzzle

#: For each offset into a word, the tiles that could begin there.
Layers = list[set[int]]

_SHORT_SEARCH = 20_000


class Tracer:
    def __init__(self, puzzle: Puzzle, run: Run) -> None:
        self.puzzle = puzzle
        self.run = run
        self.tiles = puzzle.tiles
        self.around = cache(adjacency_of(puzzle.shape).of)
        self.letters = Counter("".join(puzzle.tiles))
        self._holding: dict[str, list[int]] = defaultdict(list)
        for number, tile in enumerate(puzzle.tiles):
            self._holding[tile].append(number)
        self._longest = max(map(len, self._holding))

    def candidates(self, words: Iterable[str]) -> list[str]:
        """The words that are long enough, and for which the board has the letters."""
        present, shortest = set(self.letters), self.puzzle.rules.min_length
        spellable = (w for w in words if present.issuperset(w) and len(w) >= shortest)
        return [word for word in spellable if Counter(word) <= self.letters]

    def starting(self, word: str, offset: int = 0) -> Iterator[int]:
        for end in range(offset + 1, min(offset + self._longest, len(word)) + 1):
            yield from self._holding.get(word[offset:end], ())

    def following(self, word: str, offset: int, tile: int) -> tuple[int, list[int]]:
        """The offset after a tile, and its neighbours that the word could go on with."""
        offset += len(self.tiles[tile])
        return offset, [t for t in self.around(tile) if word.startswith(self.tiles[t], offset)]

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
            from unpuzzle.models.boggle.cnf import path_by_sat
        return path_by_sat(self, word, layers)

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

    def layers(self, word: str) -> Layers:
        """The tiles on walks that spell the word, though a walk may use a tile twice."""
        layers: Layers = [set() for _ in word]
        for offset in reversed(range(len(word))):
            self.run.check_time()
            for tile in self.starting(word, offset):
                after = offset + len(self.tiles[tile])
                if after == len(word) or not layers[after].isdisjoint(self.around(tile)):
                    layers[offset].add(tile)
        if not layers[0]:
            return [set() for _ in word]
        roomy = self._in_islands_with_the_letters(word, set().union(*layers))
        return [layer & roomy for layer in layers]

    def _in_islands_with_the_letters(self, word: str, tiles: set[int]) -> set[int]:
        """SAT solvers cannot count: none would see that 26 letters do not fit on 25 tiles."""
        import networkx as nx

        links: dict[int, Iterable[int]] = {t: tiles.intersection(self.around(t)) for t in tiles}
        graph: nx.Graph[int] = nx.Graph(links)
        needed = Counter(word)
        return {
            tile
            for island in nx.connected_components(graph)
            if needed <= Counter("".join(self.tiles[tile] for tile in island))
            for tile in island
        }


def warm_up(puzzle: Puzzle) -> None:
    """Load the word list and networkx, which no engine should be timed for."""
    lexicon_of(puzzle.rules.words).lacking([""])
    adjacency_of(Grid(1, 1))
