"""The forms in which a Boggle board is written, and the options that complete it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.boggle.formats import batches
from unpuzzle.models.boggle.formats import rows as text
from unpuzzle.models.boggle.puzzle import BLOCKED, Grid, Network, Puzzle, Rules, packed
from unpuzzle.models.boggle.words.letters import Spelling, all_letters
from unpuzzle.models.boggle.words.wordlist import MAX_LETTERS, WordList, Words, word_list
from unpuzzle.text.documents import Document, Syntax
from unpuzzle.text.fields import array, flag, integer, required, string, unused_keys

FORMS = "grid", "json", "line", "run"
SYNTAX = Syntax(
    re.compile(f"[^/0-9:]+/|{batches.SPACED_ROWS.pattern}"),
    text.is_title,
    comments=False,
    may_be_title=batches.SPACED_ROWS,
    divide=batches.divided,
    join=batches.joined,
    longest_line=text.MAX_CHARACTERS,
)


def prepare(words: Words = None, fold_accents: bool = False, **options: Any) -> dict[str, Any]:
    """Read the word list once for all the boards."""
    return {"words": word_list(words, fold_accents), **options}


def read(
    document: Document,
    name: str,
    words: WordList = WordList(),  # noqa: B008
    min_length: int | None = None,
    word: str | None = None,
    qu: bool = False,
    wrap: bool = False,
    no_diagonals: bool = False,
) -> Puzzle:
    notes: list[str] = []
    if (data := document.data) is None:
        spelling = words.spelling.given("".join(document.lines))
        height, tiles = text.read(document, spelling, notes)
    else:
        spelling = words.spelling.given(str(data.get("rows")))
        height, tiles = _from_json(data, spelling, notes)
        notes += unused_keys(data, "rows min_length word wrap no_diagonals")
        wrap, no_diagonals = wrap or flag(data, "wrap"), no_diagonals or flag(data, "no_diagonals")
        if min_length is None and data.get("min_length") is not None:
            min_length = integer(data["min_length"], "min_length")
        if word is None and data.get("word") is not None:
            word = string(data["word"], "word")
    if "q" in tiles and not qu:
        notes.append("a lone q is read as the letter q; add --qu to read it as the Qu face")
    if spelling.is_turkish and "ı" in tiles and "ı" not in "".join(document.lines or "ı"):
        notes.append("I is read as the Turkish ı, and İ as i")
    grid = Grid(height, len(tiles) // height, wrap, not no_diagonals)
    rules = rules_of(words, min_length, word and spelling.normalised(word))
    return Puzzle(_with_qu(tiles) if qu else tiles, grid, rules, name, (*notes,))


def from_graph(
    graph: Any,
    words: WordList,
    min_length: int | None = None,
    word: str | None = None,
    qu: bool = False,
    **grid_options: bool,
) -> Puzzle:
    """From a networkx graph whose nodes each have a `tile`."""
    if any(grid_options.values()):
        raise UsageError("wrap and no_diagonals apply only to a grid")
    labels = dict(graph.nodes(data="tile", default=0))
    for node, label in labels.items():
        if not isinstance(label, str | None):
            raise InputError(f"the node {quoted(node)} needs a `tile` that is a string or None")
    tiles = packed([_tile(label, words.spelling) for label in labels.values()])
    number = {node: index for index, node in enumerate(graph)}
    arcs = frozenset((number[a], number[b]) for a in graph for b in graph[a] if a != b)
    rules = rules_of(words, min_length, word)
    return Puzzle(_with_qu(tiles) if qu else tiles, Network(tuple(graph), arcs), rules, "graph")


@lru_cache(maxsize=4)
def rules_of(words: WordList, min_length: int | None, word: str | None) -> Rules:
    if min_length is not None and min_length < 1:
        raise InputError("the minimum length must be at least 1")
    if word is not None:
        word = words.spelling.normalised(word.strip())
        if not all_letters(word) or len(word) > MAX_LETTERS:
            raise InputError(f"the word {quoted(word)} must be 1 to {MAX_LETTERS} letters")
    return Rules(words, min_length or 3, word)


def _with_qu(tiles: Sequence[str]) -> Sequence[str]:
    return tuple("qu" if tile == "q" else tile for tile in tiles) if "q" in tiles else tiles


def _tile(value: str | None, spelling: Spelling) -> str:
    return text.tile(spelling.normalised((value or "").strip()), None)


def _from_json(
    data: Mapping[str, Any], spelling: Spelling, notes: list[str]
) -> tuple[int, Sequence[str]]:
    rows = array(required(data, "rows"), "rows")
    if rows and all(isinstance(row, str) for row in rows):
        return text.read(
            Document(rows, form="grid" if len(rows) > 1 else None, is_list=True), spelling, notes
        )
    cells = [cell for row in rows for cell in array(row, "rows", len(array(rows[0], "rows")))]
    return len(rows), packed(
        [_tile(None if c is None else string(c, "rows"), spelling) for c in cells]
    )


def _grid(puzzle: Puzzle) -> Grid:
    if not isinstance(puzzle.shape, Grid):
        raise UsageError("a board made from a graph can be written only as GraphML")
    return puzzle.shape


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    grid, rules = _grid(puzzle), puzzle.rules
    rows = [[None if tile == BLOCKED else tile for tile in row] for row in puzzle.rows]
    extras = {"wrap": grid.wrap, "no_diagonals": not grid.diagonals, "word": rules.word}
    data = {"id": puzzle.name, "rows": rows, "min_length": rules.min_length}
    return data | {key: value for key, value in extras.items() if value}


def to_text(puzzle: Puzzle) -> str:
    # Without its slashes, a strip would be folded into a board.
    rows = [to_line(puzzle)] if 1 in _grid(puzzle)[:2] else _written_rows(puzzle, " ")
    return "\n".join([f"title: {puzzle.name}", *rows])


def to_line(puzzle: Puzzle) -> str:
    rows = _written_rows(puzzle, "" if isinstance(puzzle.tiles, str) else " ")
    return "/".join(rows) + "/" * (len(rows) == 1)


def _written_rows(puzzle: Puzzle, separator: str) -> list[str]:
    grid = _grid(puzzle)
    if puzzle.rules.min_length != 3 or grid.wrap or not grid.diagonals:
        raise InputError("only JSON holds a minimum length, wrapping or a lack of diagonals")
    if max(map(len, puzzle.tiles)) > text.MAX_TILE:
        raise InputError(f"only JSON holds tiles of more than {text.MAX_TILE} letters")
    # The comma keeps a lone tile of several letters from being read as several tiles.
    lone = "," * (grid.width == 1 and bool(separator))
    return [separator.join(row) + lone for row in puzzle.rows]
