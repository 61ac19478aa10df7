"""A puzzle from a document or a graph, with the options that complete it."""

from collections.abc import Sequence
from typing import Any

from unpuzzle.base.errors import Advised, InputError, UsageError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.boggle.formats import games, objects, sheet
from unpuzzle.models.boggle.formats import rows as text
from unpuzzle.models.boggle.formats.fit import Fit
from unpuzzle.models.boggle.formats.rules import rules_of, settled
from unpuzzle.models.boggle.puzzle import Grid, Network, Puzzle, packed
from unpuzzle.models.boggle.words.letters import Spelling
from unpuzzle.models.boggle.words.wordlist import WordList, Words, word_list
from unpuzzle.text.documents import Document
from unpuzzle.text.fields import flag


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
    return {"words": listed, "fit": Fit(), **own, **options}


def read(
    document: Document,
    name: str,
    words: WordList = WordList(),  # noqa: B008
    fit: Fit | None = None,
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
        height, tiles, bonuses, written = sheet.read(document, as_drawn, notes)
    else:
        height, tiles, bonuses, written = objects.read(data, as_drawn, notes)
        wrap, no_diagonals = wrap or flag(data, "wrap"), no_diagonals or flag(data, "no_diagonals")
    if spelling.spell_out:
        tiles = packed([spelling.normalised(tile) for tile in tiles])
    if "q" in tiles and not qu:
        notes.append(
            Advised("a lone q is read as the letter q", "; add --qu to read it as the Qu face")
        )
    if spelling.is_turkish and "ı" in tiles and "ı" not in "".join(document.lines or "ı"):
        notes.append("I is read as the Turkish ı, and İ as i")
    grid, tiles = (
        Grid(height, len(tiles) // height, wrap, not no_diagonals),
        _with_qu(tiles) if qu else tiles,
    )
    settings = settled(written, asked, bool(bonuses), notes) if written or asked or bonuses else {}
    rules = rules_of(words, spelling, **settings)
    if rules.scoring.has_values:
        notes += games.notes_on_values(rules, tiles)
    bonuses = bonuses if rules.scoring.has_values else {}
    puzzle = Puzzle(tiles, grid, rules, name, (*notes,), None, bonuses)
    return fit.noted(puzzle) if fit else puzzle


def from_graph(
    graph: Any,
    words: WordList,
    fit: Fit,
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
    tiles = packed([text.given_tile(label, words.spelling) for label in labels.values()])
    number = {node: index for index, node in enumerate(graph)}
    arcs = frozenset((number[a], number[b]) for a in graph for b in graph[a] if a != b)
    rules = rules_of(words, words.spelling, **asked)
    notes = games.notes_on_values(rules, tiles) if rules.scoring.has_values else []
    shape = Network(tuple(graph), arcs)
    return fit.noted(Puzzle(_with_qu(tiles) if qu else tiles, shape, rules, "graph", (*notes,)))


def _with_qu(tiles: Sequence[str]) -> Sequence[str]:
    return tuple("qu" if tile == "q" else tile for tile in tiles) if "q" in tiles else tiles
