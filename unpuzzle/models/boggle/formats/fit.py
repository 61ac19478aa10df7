"""Says where a board and its word list are not written in the same letters."""

from collections.abc import Set
from contextlib import suppress
from dataclasses import replace
from string import ascii_lowercase

from unpuzzle.base.errors import Advised, OutOfTime
from unpuzzle.base.phrases import listed, plural, quoted
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.puzzle import BLOCKED, Puzzle
from unpuzzle.models.boggle.words.letters import RESPELLINGS, Spelling, has_accents

_ENGLISH = frozenset(ascii_lowercase)
#: Beyond these, the words that a flag would add are not traced, and their number is a bound.
_MAX_TILES, _SECONDS = 2_500, 2


class Fit:
    """Serves all the boards that are read with one list. Accents are counted on one of them."""

    def __init__(self) -> None:
        self._on_accents: list[str] | None = None

    def noted(self, puzzle: Puzzle) -> Puzzle:
        notes = self._notes(puzzle)
        return replace(puzzle, remarks=(*puzzle.remarks, *notes)) if notes else puzzle

    def _notes(self, puzzle: Puzzle) -> list[str]:
        words, letters = puzzle.rules.words, "".join(puzzle.tiles)
        if words.content is None:
            return [] if letters.isascii() else _on_absent(letters, _ENGLISH, words.name)
        from unpuzzle.models.boggle.words.lexicon import lexicon_of

        notes = _on_absent(letters, lexicon_of(words).alphabet, words.name)
        if words.fold_accents or words.spell_out or has_accents(letters):
            return notes
        if self._on_accents is None:
            self._on_accents = _on_accents(puzzle)
        return notes + self._on_accents


def _on_absent(letters: str, alphabet: Set[str], name: str) -> list[str]:
    """A short list may well lack a letter or two of a to z."""
    used = set(letters) - {BLOCKED}
    absent = used - alphabet
    if not absent or (absent != used and absent <= _ENGLISH):
        return []
    which = "any of the board's letters"
    if absent != used:
        which = "the board's " + listed(map(quoted, sorted(absent - _ENGLISH)[:8]))
    ways = "--words names another list"
    if has_accents("".join(absent)):
        ways += ", and --fold-accents drops accents"
    garbled = ". If letters look wrong, save the board and the list as UTF-8"
    return [Advised(f"no word of {name} has {which}", f"; {ways}{garbled}")]


def _on_accents(puzzle: Puzzle) -> list[str]:
    from unpuzzle.models.boggle.words.lexicon import lexicon_of

    lexicon = lexicon_of(puzzle.rules.words)
    if not (accented := len(lexicon.accented)):
        return []
    near = lexicon.accented_within("".join(puzzle.tiles))
    gains = {flag: _gain(puzzle, near, spelling) for flag, spelling in RESPELLINGS.items()}
    fact = (
        f"{puzzle.rules.words.name} has {plural(accented, 'word')} with accents, which a board "
        "without them cannot spell"
    )
    if not any(count for count, _ in gains.values()):
        # The rest of a batch may gain, unless these are only a few loan words.
        is_common = 20 * accented >= len(lexicon.lengths)
        return [Advised(fact, f" unless you add {' or '.join(RESPELLINGS)}")] * is_common
    ways = (
        f"{flag} would add {'up to ' * is_bound}{plural(count, 'word')}"
        for flag, (count, is_bound) in gains.items()
    )
    return [Advised(fact, f". On {quoted(puzzle.name)}, {listed(ways)}")]


def _gain(puzzle: Puzzle, accented: list[str], spelling: Spelling) -> tuple[int, bool]:
    """How many more words the board has in this spelling, and whether that is only a bound."""
    from unpuzzle.models.boggle.engines.trace import Tracer
    from unpuzzle.models.boggle.words.lexicon import lexicon_of

    lacking, letters = lexicon_of(puzzle.rules.words).lacking, set("".join(puzzle.tiles))
    respelt = set(filter(letters.issuperset, spelling.normalised("\n".join(accented)).split()))
    if len(puzzle.tiles) <= _MAX_TILES:
        with suppress(OutOfTime):
            return len(lacking(Tracer(puzzle, Run(time_limit=_SECONDS)).trace_all(respelt))), False
    return len(lacking(respelt)), True
