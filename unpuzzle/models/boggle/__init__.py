"""Boggle: the words that paths of touching tiles spell."""

from collections.abc import Hashable, Iterable, Iterator
from pathlib import Path
from typing import Any

from unpuzzle.core.engine import Bulk, Engine
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.options import Option
from unpuzzle.core.parts.advisor import Advisor
from unpuzzle.core.parts.archive import Archive
from unpuzzle.core.parts.exchange import CnfCodec, Exporter
from unpuzzle.core.parts.formats import Formats
from unpuzzle.core.parts.marking import Marking
from unpuzzle.core.parts.page import Page
from unpuzzle.core.parts.photos import PhotoReader
from unpuzzle.core.parts.pictures import Pictures
from unpuzzle.core.parts.setter import Setter
from unpuzzle.models.boggle import formats
from unpuzzle.models.boggle.formats import archive, reading, writing
from unpuzzle.models.boggle.formats.games import Values
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.views import draw, picture
from unpuzzle.models.boggle.words.scoring import GAMES
from unpuzzle.models.boggle.words.wordlist import Words

_WORDS = "Your own word list, one word a line."
_GAME = "The least length and the scoring."


def _steps(puzzle: Puzzle, finds: Finds) -> Iterator[Finds]:
    return (Finds.of(puzzle, {word: tiles}) for word, tiles in (finds.tiles or {}).items())


def _layout(puzzle: Puzzle) -> dict[str, Any]:
    values = map(puzzle.rules.value_of, puzzle.tiles) if puzzle.rules.scoring.has_values else ()
    return {"rules": picture.rules_in_words(puzzle), "values": list(values)}


def _totals_and_words(finds: Finds) -> Hashable:
    return finds.count, finds.score, *finds.words


KIND = Kind[Puzzle, Finds](
    name=Puzzle.kind,
    summary="Boggle: find every word on a board.",
    example="arm/bes/nim",
    help="It may be a photo or a screenshot too.",
    options=[
        Option("words", "read", _WORDS, Path, "F", reads_file=True, accepts=Words),
        Option("game", "read", _GAME, str, None, [*GAMES]),
        Option(
            "values",
            "read",
            "Letter values for ruzzle, such as z 10.",
            Path,
            "F",
            reads_file=True,
            accepts=Values,
        ),
        Option("common", "read", "Aim for the common words; any other is a bonus."),
        Option("min_length", "read", "The fewest letters in a word, if not the game's.", int, "N"),
        Option("word", "read", "Trace this word, or say why it is not there.", str, "W"),
        Option("qu", "read", "Read a lone q as the Qu face."),
        Option("fold_accents", "read", "Drop the accents from tiles and words."),
        Option("spell_out", "read", "Write ä as ae, ß as ss and so on, in tiles and words."),
        Option("wrap", "read", "Join opposite edges of the board."),
        Option("no_diagonals", "read", "Let tiles touch only side by side."),
        Option("score_only", "solve", "Give the count and the score without the words."),
        Option(
            "found",
            "hint",
            "The words found so far.",
            str,
            "F",
            reads_file=True,
            accepts=str | Path | Iterable[str],
        ),
        Option("words", "generate", _WORDS, Path, "F", reads_file=True, accepts=Words),
        Option("game", "generate", _GAME, str, None, [*GAMES]),
        Option("min_words", "generate", "Roll until a board has this many words.", int, "N"),
        Option(
            "containing",
            "generate",
            "Design a board that holds these words.",
            str,
            "A,B",
            accepts=Iterable[str],
        ),
        Option("best", "generate", "Search for a high-scoring board."),
        Option("paths", "show", "Show where each word lies."),
        Option("top", "show", "List or draw only the N best words.", int, "N"),
    ],
    size=lambda puzzle: len(puzzle.tiles),
    syntax=formats.SYNTAX,
    read=reading.read,
    to_json=writing.to_json,
    engines={
        "graph": Engine(
            "paths in a graph, pruned by a DAWG, in a compiled kernel",
            Lazy(f"{__name__}.engines.search:words"),
            bulk=Bulk(
                "score_only",
                Lazy(f"{__name__}.engines.scores:scores"),
                Lazy(f"{__name__}.engines.alike:json_fields"),
            ),
            language="Python compiled by numba",
            warm_up=Lazy(f"{__name__}.engines.search:warm_up"),
        ),
        "sat": Engine(
            "each candidate word as a path problem",
            Lazy(f"{__name__}.engines.trace:words"),
            uses_sat=True,
            warm_up=Lazy(f"{__name__}.engines.trace:warm_up"),
        ),
        "dfs": Engine(
            "prefix-set search in Python, the baseline",
            Lazy(f"{__name__}.engines.dfs:words"),
            language="Python",
            warm_up=Lazy(f"{__name__}.engines.dfs:warm_up"),
        ),
    },
    solve=Lazy(f"{__name__}.engines.solve:solve"),
    check=Lazy(f"{__name__}.check:broken_rule"),
    read_solution=Lazy(f"{__name__}.advice.judge:players_finds"),
    draw=draw.board,
    draw_result=draw.result,
    solution_json=draw.result_json,
    formats=Formats(
        names=formats.FORMS,
        prepare=reading.prepare,
        from_graph=reading.from_graph,
        writers={"grid": writing.to_text, "line": writing.to_line},
    ),
    photos=PhotoReader(
        Lazy(f"{__name__}.photo.reader:read"),
        Lazy(f"{__name__}.photo.views:overlay"),
        Lazy(f"{__name__}.photo.views:preview"),
    ),
    marking=Marking(
        judge=Lazy(f"{__name__}.advice.judge:judge"),
        audit=Lazy(f"{__name__}.advice.judge:shortfall"),
        gist=_totals_and_words,
    ),
    pictures=Pictures(picture.scene, sheet=picture.sheet, in_print=picture.in_print),
    archive=Archive(archive.dump, archive.restore, _steps),
    advisor=Advisor(
        hints=Lazy(f"{__name__}.advice.hints:hints"), grade=Lazy(f"{__name__}.advice.hints:grade")
    ),
    setter=Setter(Lazy(f"{__name__}.advice.generate:generate")),
    page=Page(
        opening='{"id": "A first board", "rows": ["hotw", "nale", "pirs", "dugy"]}',
        layout=_layout,
        libraries=["numpy", "platformdirs"],
    ),
    cnf=CnfCodec(
        Lazy(f"{__name__}.model:encode"),
        Lazy(f"{__name__}.model:decode"),
        Lazy(f"{__name__}.model:stated"),
    ),
    exporters={"graphml": Exporter(Lazy(f"{__name__}.graph:export"))},
)
