"""Boggle in its own words: tiles, the shape that joins them, the rules in force, and the finds."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any, ClassVar, NamedTuple

from unpuzzle.base.display import Pictured, html_table
from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, shortened
from unpuzzle.core.photo import Photo
from unpuzzle.models.boggle.words.common import common_among
from unpuzzle.models.boggle.words.letters import Spelling
from unpuzzle.models.boggle.words.scoring import BONUSES, ENGLISH_VALUES, GAMES, Game
from unpuzzle.models.boggle.words.wordlist import WordList

#: Tiles are numbered in reading order, or in a graph's order. Where one lies is
#: (row, column) on a grid, else a node of the user's graph.
Place = Any
Path = tuple[Place, ...]

BLOCKED = "#"
MAX_CELLS = 4_000_000


class Grid(NamedTuple):
    height: int
    width: int
    wrap: bool = False
    diagonals: bool = True

    def place(self, number: int) -> Place:
        return divmod(number, self.width)

    def touch(self, firsts: Any, seconds: Any) -> Any:
        """For two arrays of tile numbers, whether each pair touches."""
        down = abs(firsts // self.width - seconds // self.width)
        across = abs(firsts % self.width - seconds % self.width)
        near_row = (down <= 1) | self.wrap & (down == self.height - 1)
        near_column = (across <= 1) | self.wrap & (across == self.width - 1)
        return near_row & near_column & (self.diagonals | (down == 0) | (across == 0))


@dataclass(frozen=True)
class Network:
    """Any other shape. An undirected edge is two arcs."""

    nodes: tuple[Hashable, ...]
    #: Between the numbers of tiles.
    arcs: frozenset[tuple[int, int]]

    def place(self, number: int) -> Place:
        return self.nodes[number]

    def touch(self, firsts: Any, seconds: Any) -> Any:
        return [arc in self.arcs for arc in zip(firsts, seconds, strict=True)]


Shape = Grid | Network


class Rules(NamedTuple):
    words: WordList = WordList()
    min_length: int = 3
    #: Set when the question is only whether this word is on the board.
    word: str | None = None
    #: With none named it is classic Boggle, and words are shown without their points.
    game: str | None = None
    #: The letters whose values are not the English ones.
    values: tuple[tuple[str, int], ...] = ()
    #: Whether a player aims for the common words only, and any other is a bonus.
    common: bool = False

    @property
    def scoring(self) -> Game:
        return GAMES[self.game or "classic"]

    @property
    def sought(self) -> str:
        """What a player looks for."""
        return "common word" if self.common else "word"

    def value_of(self, tile: str) -> int:
        values = ENGLISH_VALUES | dict(self.values) if self.values else ENGLISH_VALUES
        return sum(values.get(letter, 0) for letter in tile)


@dataclass(frozen=True, slots=True, repr=False)
class Puzzle(Pictured):
    kind: ClassVar[str] = "boggle"

    #: In the shape's order, in lower case. It is one string if each is a single character.
    tiles: Sequence[str]
    shape: Shape
    rules: Rules = field(default_factory=Rules)
    name: str = field(default="puzzle", compare=False)
    #: How it was read, where that was not plain.
    remarks: tuple[str, ...] = field(default=(), compare=False, repr=False)
    photo: Photo | None = field(default=None, compare=False, repr=False)
    #: By the tiles' numbers.
    bonuses: Mapping[int, str] = field(default_factory=dict, hash=False)

    def points(self, word: str, path: Sequence[int]) -> int:
        """What a word is worth along these tiles."""
        game, value, times = self.rules.scoring, 0, 1
        for tile in path if game.has_values else ():
            own, whole = BONUSES.get(self.bonuses.get(tile, ""), (1, 1))
            value, times = value + own * self.rules.value_of(self.tiles[tile]), times * whole
        return value * times + game.points(len(word))

    def score_of(self, traced: Mapping[str, Sequence[int]]) -> int:
        if self.rules.scoring.has_values:
            return sum(self.points(word, path) for word, path in traced.items())
        return self.rules.scoring.score_of(traced)

    def targets(self, words: Iterable[str]) -> list[str]:
        """Those of the words that a player is asked to find."""
        return common_among(words) if self.rules.common else list(words)

    @property
    def notes(self) -> tuple[str, ...]:
        words, own = self.rules.words, self.remarks + (self.photo.notes if self.photo else ())
        if words.content is None:
            return own
        from unpuzzle.models.boggle.words.lexicon import lexicon_of

        return own + tuple(f"{words.name}: {note}" for note in lexicon_of(words).notes)

    @property
    def dimensions(self) -> str:
        if isinstance(self.shape, Grid):
            return f"{self.shape.width}×{self.shape.height}"
        return plural(len(self.tiles), "tile")

    @property
    def spelling(self) -> Spelling:
        """How a word that is typed for this board is put into lower case."""
        return self.rules.words.spelling.given("".join(self.tiles))

    @property
    def rows(self) -> list[Sequence[str]]:
        width = self.shape.width if isinstance(self.shape, Grid) else len(self.tiles)
        return [self.tiles[start : start + width] for start in range(0, len(self.tiles), width)]

    @property
    def marked_rows(self) -> list[Sequence[str]]:
        """With each bonus after its tile."""
        if not self.bonuses:
            return self.rows
        marked = [tile + self.bonuses.get(number, "") for number, tile in enumerate(self.tiles)]
        return replace(self, tiles=marked).rows


def packed(tiles: Sequence[str]) -> Sequence[str]:
    """Tiles as a `Puzzle` holds them."""
    check_size(len(tiles))
    joined = "".join(tiles)
    return joined if len(joined) == len(tiles) else tuple(tiles)


def check_size(cells: int) -> None:
    if not cells:
        raise InputError("the board has no tiles")
    if cells > MAX_CELLS:
        raise InputError(f"the board is larger than the limit of {MAX_CELLS:,} cells")


@dataclass(frozen=True, slots=True, repr=False)
class Finds:
    count: int
    score: int
    #: Each word's tiles: most points first, then the longest, then alphabetical.
    #: None if only the score is asked.
    tiles: Mapping[str, Sequence[int]] | None = field(default=None, hash=False)
    shape: Shape | None = None
    #: Each word's, if a game is named.
    points: Mapping[str, int] | None = field(default=None, hash=False)

    @classmethod
    def of(cls, puzzle: Puzzle, tiles: Mapping[str, Sequence[int]]) -> "Finds":
        words, points = sorted(sorted(tiles), key=len, reverse=True), None
        if puzzle.rules.game:
            points = {word: puzzle.points(word, tiles[word]) for word in words}
            words.sort(key=points.__getitem__, reverse=True)
            points = {word: points[word] for word in words}
        ordered = tiles if words == list(tiles) else {word: tiles[word] for word in words}
        score = sum(points.values()) if points else puzzle.score_of(ordered)
        return cls(len(words), score, ordered, puzzle.shape, points)

    @property
    def words(self) -> list[str]:
        return list(self.tiles or ())

    def path(self, word: str) -> Path:
        if not self.tiles or self.shape is None:
            raise KeyError(word)
        return tuple(map(self.shape.place, self.tiles[word]))

    def __repr__(self) -> str:
        return f"<{plural(self.count, 'word')} for {plural(self.score, 'point')}>"

    def _repr_html_(self) -> str | None:
        groups = [
            (length, list(words))
            for length, words in groupby(sorted(self.words, key=len, reverse=True), len)
        ]
        rows = [(n, len(words), shortened(" ".join(words), 400)) for n, words in groups]
        return html_table(["letters", "words", ""], rows) if rows else None
