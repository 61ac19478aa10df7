"""Scores a player's list of words."""

import re
import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import plural, quoted
from unpuzzle.core.outcome import Judgement, checked
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.check import broken_rule
from unpuzzle.models.boggle.engines import search
from unpuzzle.models.boggle.engines.solve import NO_PATH, objection_to, solve
from unpuzzle.models.boggle.puzzle import Finds, Puzzle
from unpuzzle.models.boggle.words.letters import all_letters
from unpuzzle.text.fields import array, string
from unpuzzle.text.solutions import json_solution, solution_lines

#: In what `solve` prints, the words follow the first of these, each line under the second.
_TOTAL = re.compile(r"[0-9,]+ words?, [0-9,]+ points?$")
_HEADING = re.compile(
    r"^\w+ *= *(?=\[)|^ *[0-9,]+ (letter|point)s?:|^[0-9,]+ of them [a-z ]+$|^\(and [0-9,]+ more\)"
)
_ENTRY = re.compile(r'[^\s,;"|]+')
#: An entry without the numbers and punctuation at its ends.
_WORD = re.compile(r"[^\W\d_](?:.*[^!-@\[-`{-~‘’“”–—•])?")


def players_words(puzzle: Puzzle, lines: Sequence[str]) -> list[str]:
    """Each word once, in the player's order. Numbers and bullets between them are passed over."""
    # A list in brackets needs no parser: its punctuation is passed over like any other.
    if "".join(lines[:5]).lstrip().startswith("{"):
        lines = [string(word, "words") for word in array(json_solution(lines, "words"), "words")]
    texts = [text for _, text in solution_lines(lines)]
    start = next((index + 1 for index, text in enumerate(texts) if _TOTAL.match(text)), 0)
    text = "\n".join(_HEADING.sub("", text) for text in texts[start:])
    entries = _ENTRY.findall(puzzle.spelling.normalised(text))
    words = list(dict.fromkeys(word[0] for word in map(_WORD.search, entries) if word))
    if not any(map(all_letters, words)) and (words or re.search(r"[^\s,;\[\](){}\"']", text)):
        raise InputError("no words can be read here; put spaces, commas or line ends between them")
    if len(words) > 1 and not text.isascii() and set(text).isdisjoint("".join(puzzle.tiles)):
        raise InputError("no letter here is on the board; if the list is right, save it as UTF-8")
    return words


def every_word(puzzle: Puzzle, run: Run) -> Finds:
    solutions = solve(puzzle, search.words, run).solutions
    return (
        checked(broken_rule, puzzle, solutions[0], "graph") if solutions else Finds.of(puzzle, {})
    )


@lru_cache(maxsize=1)
def _on_the_board(puzzle: Puzzle) -> Finds:
    """A game asks about one board word after word."""
    return every_word(puzzle, Run())


def players_finds(puzzle: Puzzle, lines: Sequence[str]) -> Finds:
    """Those words alone, each with a path."""
    paths, words = _on_the_board(puzzle).tiles or {}, players_words(puzzle, lines)
    if wrong := next((word for word in words if word not in paths), None):
        raise InputError(f"{quoted(wrong)} {objection_to(puzzle, wrong) or NO_PATH}")
    return Finds.of(puzzle, {word: paths[word] for word in words})


def shortfall(puzzle: Puzzle, claimed: Finds) -> str | None:
    """A count and a score are those of all the words, which only a search can confirm."""
    found = every_word(puzzle, Run())
    if (claimed.count, claimed.score) == (found.count, found.score):
        return None
    has, says = (
        f"{plural(f.count, 'word')} for {plural(f.score, 'point')}" for f in (found, claimed)
    )
    return f"the board has {has}, not {says}"


def judge(puzzle: Puzzle, lines: Sequence[str]) -> Judgement:
    claimed = players_words(puzzle, lines)
    finds = _on_the_board(puzzle)
    paths, offered, targets = finds.tiles or {}, set(claimed), puzzle.targets(finds.words)
    valid = [word for word in finds.words if word in offered]
    missed = [word for word in targets if word not in offered]
    invalid = {w: objection_to(puzzle, w) or NO_PATH for w in claimed if w not in paths}
    score, possible = (puzzle.score_of({w: paths[w] for w in some}) for some in (valid, targets))
    facts: dict[str, Any] = {
        "score": score,
        "possible": possible,
        "valid": valid,
        "invalid": invalid,
        "missed": missed,
    }
    share = f"{len(targets) - len(missed):,} of {plural(len(targets), puzzle.rules.sought)}"
    if puzzle.rules.common:
        facts["bonus"] = sorted(offered.intersection(paths).difference(targets), key=valid.index)
        share += f" and {len(facts['bonus']):,} more"

    lines = [f"Score: {score:,} of {possible:,}, with {share}."]
    if finds.points:
        facts["points"] = {word: finds.points[word] for word in valid}
        scored = ", ".join(f"{word}\u00a0{points:,}" for word, points in facts["points"].items())
        lines += (line.replace("\u00a0", " ") for line in _wrapped("Points", scored))
    lines += [f"Invalid: {quoted(word)} {reason}." for word, reason in invalid.items()]
    return Judgement(not invalid, "\n".join(lines + _wrapped("Missed", " ".join(missed))), facts)


def _wrapped(heading: str, text: str) -> list[str]:
    return textwrap.wrap(f"{heading}: {text}", 100, subsequent_indent="  ") if text else []
