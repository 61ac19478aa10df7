"""The rules in force, from what a document states and what the user asks."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from unpuzzle.base.errors import Advised, InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.models.boggle.puzzle import Rules
from unpuzzle.models.boggle.words.letters import Spelling, all_letters
from unpuzzle.models.boggle.words.scoring import GAMES
from unpuzzle.models.boggle.words.wordlist import MAX_LETTERS, WordList

#: The rules that a document states.
Written = dict[str, Any]


def settled(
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
        raise InputError(Advised("letter values count only in ruzzle", "; add --game ruzzle"))
    word = None if word is None else asked_word(word, spelling)
    return Rules(words, min_length or scoring.min_length, word, game, values, bool(common))


def asked_word(word: str, spelling: Spelling) -> str:
    word = spelling.normalised(word.strip())
    if not (word and all_letters(word)) or len(word) > MAX_LETTERS:
        raise InputError(f"the word {quoted(word)} must be 1 to {MAX_LETTERS} letters")
    return word
