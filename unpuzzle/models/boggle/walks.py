"""Where on a board a word could lie, if it might use a tile twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from unpuzzle.core.run import Run
from unpuzzle.models.boggle.graph import adjacency_of
from unpuzzle.models.boggle.puzzle import Puzzle

#: For each offset into a word, the tiles that could begin there.
Layers = list[set[int]]


class Walks:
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
        held = self.letters
        return [word for word in spellable if all(word.count(c) <= held[c] for c in set(word))]

    def starting(self, word: str, offset: int = 0) -> Iterator[int]:
        for end in range(offset + 1, min(offset + self._longest, len(word)) + 1):
            yield from self._holding.get(word[offset:end], ())

    def following(self, word: str, offset: int, tile: int) -> tuple[int, list[int]]:
        """The offset after a tile, and its neighbours that the word could go on with."""
        offset += len(self.tiles[tile])
        return offset, [t for t in self.around(tile) if word.startswith(self.tiles[t], offset)]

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
