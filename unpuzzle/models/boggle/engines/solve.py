"""Every word, only the score, or one word and why it is not there, from any engine."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from unpuzzle.base.phrases import plural, quoted
from unpuzzle.core.outcome import Outcome, Status
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.words.lexicon import lexicon_of

#: An engine gives every word that the rules ask for, with the tiles of its best path.
Search = Callable[[Puzzle, Run], Mapping[str, Sequence[int]]]


def solve(puzzle: Puzzle, search: Search, run: Run, score_only: bool = False) -> Outcome[Finds]:
    word = puzzle.rules.word
    if word is not None and (objection := objection_to(puzzle, word)):
        return Outcome(Status.UNSOLVABLE, reason=f"the word {quoted(word)} {objection}")
    found = search(puzzle, run)
    if word is not None and not found:
        return Outcome(Status.UNSOLVABLE, reason=f"the word {quoted(word)} {NO_PATH}")
    if score_only:
        return Outcome(Status.SOLVED, (Finds(len(found), puzzle.score_of(found)),))
    return Outcome(Status.SOLVED, (Finds.of(puzzle, found),))


NO_PATH = "has no path of touching tiles that uses each tile once"


def objection_to(puzzle: Puzzle, word: str) -> str | None:
    """Why a word does not count, if that shows without looking for its path."""
    rules = puzzle.rules
    if len(word) < rules.min_length:
        return f"is shorter than {plural(rules.min_length, 'letter')}"
    letters = "".join(puzzle.tiles)
    for letter, needed in Counter(word).items():
        if (held := letters.count(letter)) < needed:
            return f"needs {needed} of the letter {quoted(letter)}, and the board has {held}"
    if word not in lexicon_of(rules.words):
        return f"is not in {rules.words.name}"
    return None
