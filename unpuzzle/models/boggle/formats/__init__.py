"""The forms in which a Boggle board is written, and the options that complete it."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from unpuzzle.base.errors import InputError, UsageError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.boggle.formats import batches, games
from unpuzzle.models.boggle.formats import rows as text
from unpuzzle.models.boggle.puzzle import BLOCKED, Grid, Network, Puzzle, Rules, packed
from unpuzzle.models.boggle.words.letters import Spelling, all_letters
from unpuzzle.models.boggle.words.scoring import GAMES
from unpuzzle.models.boggle.words.wordlist import MAX_LETTERS, WordList, Words, word_list
from unpuzzle.text.documents import Document, Syntax
from unpuzzle.text.fields import array, flag, integer, required, string, unused_keys
from unpuzzle.text.table import PADDING

#: The rules that a document states; and with them its height, its tiles and their bonuses.
Written = dict[str, Any]
Board = tuple[int, Sequence[str], dict[int, str], Written]

FORMS = "grid", "json", "line", "run"
SYNTAX = Syntax(
    re.compile(f"(?:[^/0-9:]|(?<=[^\\W\\d])[23][lwLW])+/|{batches.SPACED_ROWS.pattern}"),
    text.is_title,
    comments=False,
    may_be_title=batches.SPACED_ROWS,
    divide=batches.divided,
    join=batches.joined,
    longest_line=text.MAX_CHARACTERS,
)


def prepare(
    words: Words = None,
    fold_accents: bool = False,
    spell_out: bool = False,
    values: games.Values | None = None,
    **options: Any,
) -> dict[str, Any]:
    """Read the word list and the letter values once for all the boards."""
    listed = word_list(words, fold_accents, spell_out)
    own = {} if values is None else {"values": games.values_in(values)}
    return {"words": listed, **own, **options}


def read(
    document: Document,
    name: str,
    words: WordList = WordList(),  # noqa: B008
    qu: bool = False,
    wrap: bool = False,
    no_diagonals: bool = False,
    **asked: Any,
) -> Puzzle:
    """What is `asked` goes to `rules_of`, and overrides what the document says."""
    notes: list[str] = []
    data = document.data
    spelling = words.spelling.given(
        "".join(document.lines) if data is None else str(data.get("rows"))
    )
    # A tile is spelt out only once the tiles are told apart.
    as_drawn = Spelling(is_turkish=spelling.is_turkish) if spelling.spell_out else spelling
    if data is None:
        height, tiles, bonuses, written = _from_text(document, as_drawn, notes)
    else:
        height, tiles, bonuses, written = _from_json(data, as_drawn, notes)
        wrap, no_diagonals = wrap or flag(data, "wrap"), no_diagonals or flag(data, "no_diagonals")
    if spelling.spell_out:
        tiles = packed([spelling.normalised(tile) for tile in tiles])
    if "q" in tiles and not qu:
        notes.append("a lone q is read as the letter q; add --qu to read it as the Qu face")
    if spelling.is_turkish and "ı" in tiles and "ı" not in "".join(document.lines or "ı"):
        notes.append("I is read as the Turkish ı, and İ as i")
    grid, tiles = (
        Grid(height, len(tiles) // height, wrap, not no_diagonals),
        _with_qu(tiles) if qu else tiles,
    )
    settings = _settled(written, asked, bool(bonuses), notes) if written or asked or bonuses else {}
    rules = rules_of(words, spelling, **settings)
    if rules.scoring.has_values:
        notes += games.notes_on_values(rules, tiles)
    return Puzzle(
        tiles, grid, rules, name, (*notes,), None, bonuses if rules.scoring.has_values else {}
    )


def _settled(
    written: Written, asked: Mapping[str, Any], has_bonuses: bool, notes: list[str]
) -> Written:
    given = {key: value for key, value in asked.items() if value is not None}
    game = given.get("game", written.get("game"))
    if game != written.get("game"):  # What merely went with the written game gives way.
        usual = GAMES[written.get("game", "classic")].min_length
        written = {
            k: v for k, v in written.items() if k != "values" and (k, v) != ("min_length", usual)
        }
    if has_bonuses and game is None:
        notes.append("it has bonus tiles, so the game is ruzzle")
        given["game"] = "ruzzle"
    elif has_bonuses and game and not GAMES[game].has_values:
        notes.append(f"bonus tiles do not count in the game {game}")
    return written | given


def from_graph(
    graph: Any,
    words: WordList,
    qu: bool = False,
    wrap: bool = False,
    no_diagonals: bool = False,
    **asked: Any,
) -> Puzzle:
    """From a networkx graph whose nodes each have a `tile`."""
    if wrap or no_diagonals:
        raise UsageError("wrap and no_diagonals apply only to a grid")
    labels = dict(graph.nodes(data="tile", default=0))
    for node, label in labels.items():
        if not isinstance(label, str | None):
            raise InputError(f"the node {quoted(node)} needs a `tile` that is a string or None")
    tiles = packed([_tile(label, words.spelling) for label in labels.values()])
    number = {node: index for index, node in enumerate(graph)}
    arcs = frozenset((number[a], number[b]) for a in graph for b in graph[a] if a != b)
    rules = rules_of(words, words.spelling, **asked)
    notes = games.notes_on_values(rules, tiles) if rules.scoring.has_values else []
    shape = Network(tuple(graph), arcs)
    return Puzzle(_with_qu(tiles) if qu else tiles, shape, rules, "graph", (*notes,))


@lru_cache(maxsize=4)
def rules_of(
    words: WordList,
    spelling: Spelling,
    min_length: int | None = None,
    word: str | None = None,
    game: str | None = None,
    values: tuple[tuple[str, int], ...] = (),
    common: bool = False,
) -> Rules:
    scoring = GAMES[game or "classic"]
    if min_length is not None and min_length < 1:
        raise InputError("the minimum length must be at least 1")
    if values and not scoring.has_values:
        raise InputError("letter values count only in ruzzle; add --game ruzzle")
    word = None if word is None else asked_word(word, spelling)
    return Rules(words, min_length or scoring.min_length, word, game, values, bool(common))


def asked_word(word: str, spelling: Spelling) -> str:
    word = spelling.normalised(word.strip())
    if not (word and all_letters(word)) or len(word) > MAX_LETTERS:
        raise InputError(f"the word {quoted(word)} must be 1 to {MAX_LETTERS} letters")
    return word


def _with_qu(tiles: Sequence[str]) -> Sequence[str]:
    return tuple("qu" if tile == "q" else tile for tile in tiles) if "q" in tiles else tiles


def _tile(value: str | None, spelling: Spelling) -> str:
    return text.tile(spelling.normalised((value or "").strip()), None)


def _from_text(document: Document, spelling: Spelling, notes: list[str]) -> Board:
    lines, written, marks, whole = document.lines, {}, dict[int, str](), "".join(document.lines)
    if ":" in whole and (heading := games.HEADING.match(lines[0].strip(PADDING))):
        written, lines = {"game": games.game_named(heading[1])}, lines[1:]
        document = document._replace(lines=lines, start=document.start + 1)
    if ("2" in whole or "3" in whole) and games.BONUS.search(whole):
        lines, marks = games.without_bonuses(lines, spelling)
        document = document._replace(lines=lines)
    height, tiles = text.read(document, spelling, notes)
    return height, tiles, games.on_tiles(marks, tiles) if marks else {}, written


def _from_json(data: Mapping[str, Any], spelling: Spelling, notes: list[str]) -> Board:
    rows = array(required(data, "rows"), "rows")
    if rows and all(isinstance(row, str) for row in rows):
        as_text = Document(rows, form="grid" if len(rows) > 1 else None, is_list=True)
        height, tiles, bonuses, _ = _from_text(as_text, spelling, notes)
    else:
        cells = [cell for row in rows for cell in array(row, "rows", len(array(rows[0], "rows")))]
        texts, marks = [None if c is None else string(c, "rows") for c in cells], dict[int, str]()
        if games.BONUS.search(" ".join(filter(None, texts))):
            texts[:], marks = games.without_bonuses([t or "" for t in texts], spelling)
        height, tiles = len(rows), packed([_tile(each, spelling) for each in texts])
        bonuses = games.on_tiles(marks, tiles) if marks else {}
    bonuses |= games.bonuses_in(data.get("bonuses") or [], Grid(height, len(tiles) // height))
    notes += unused_keys(data, "rows min_length word wrap no_diagonals game bonuses values")
    return height, tiles, bonuses, _rules_in(data)


def _rules_in(data: Mapping[str, Any]) -> Written:
    readers: dict[str, Callable[[Any, str], Any]] = {
        "min_length": integer,
        "word": string,
        "game": lambda value, key: games.game_named(string(value, key)),
        "values": _values,
    }
    return {key: each(data[key], key) for key, each in readers.items() if data.get(key) is not None}


def _values(value: object, key: str) -> tuple[tuple[str, int], ...]:
    if not isinstance(value, dict):
        raise InputError(f'"{key}" must be an object of letters and their values')
    return games.values_in(value)


def _grid(puzzle: Puzzle) -> Grid:
    if not isinstance(puzzle.shape, Grid):
        raise UsageError("a board made from a graph can be written only as GraphML")
    return puzzle.shape


def to_json(puzzle: Puzzle) -> dict[str, Any]:
    grid, rules = _grid(puzzle), puzzle.rules
    rows = [[None if tile == BLOCKED else tile for tile in row] for row in puzzle.rows]
    extras: dict[str, Any] = {
        "wrap": grid.wrap,
        "no_diagonals": not grid.diagonals,
        "word": rules.word,
    }
    bonuses = [[*grid.place(tile), bonus] for tile, bonus in sorted(puzzle.bonuses.items())]
    extras |= {"game": rules.game, "bonuses": bonuses, "values": dict(rules.values)}
    data = {"id": puzzle.name, "rows": rows, "min_length": rules.min_length}
    return data | {key: value for key, value in extras.items() if value}


def to_text(puzzle: Puzzle) -> str:
    # Without its slashes, a strip would be folded into a board.
    rows = [_in_a_line(puzzle)] if 1 in _grid(puzzle)[:2] else _written_rows(puzzle, " ")
    return "\n".join(
        [f"title: {puzzle.name}", *[f"game: {puzzle.rules.game}"] * bool(puzzle.rules.game), *rows]
    )


def to_line(puzzle: Puzzle) -> str:
    if puzzle.rules.game and not puzzle.bonuses:
        raise InputError("a line cannot name a game; the grid and JSON can")
    return _in_a_line(puzzle)


def _in_a_line(puzzle: Puzzle) -> str:
    rows = _written_rows(puzzle, "" if isinstance(puzzle.tiles, str) else " ")
    return "/".join(rows) + "/" * (len(rows) == 1)


def _written_rows(puzzle: Puzzle, separator: str) -> list[str]:
    grid, rules = _grid(puzzle), puzzle.rules
    if (
        rules.min_length != rules.scoring.min_length
        or rules.values
        or grid.wrap
        or not grid.diagonals
    ):
        raise InputError(
            "only JSON holds a minimum length, letter values, wrapping or a lack of diagonals"
        )
    if max(map(len, puzzle.tiles)) > text.MAX_TILE:
        raise InputError(f"only JSON holds tiles of more than {text.MAX_TILE} letters")
    # The comma keeps a lone tile of several letters from being read as several tiles.
    lone = "," * (grid.width == 1 and bool(separator))
    return [separator.join(row) + lone for row in puzzle.marked_rows]
