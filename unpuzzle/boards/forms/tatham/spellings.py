"""The two ways in which a game ID spells a row of places."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted

Place = TypeVar("Place")

_GAPS = "_" + ascii_lowercase


def check_count(found: int, needed: int, what: str) -> None:
    if found < needed:
        raise InputError(
            f"the ID is cut off: it has {found} of its {needed} {what}; copy all of it"
        )
    if found > needed:
        raise InputError(f"the ID has {found} {what}, and its grid has {needed}; is it mistyped?")


def tokens_in(text: str, pattern: str) -> list[str]:
    """The text must be made of such tokens, and nothing else."""
    if stray := re.sub(pattern, "", text):
        raise InputError(f"the ID has {quoted(stray[0])} where it cannot be; is it mistyped?")
    return re.findall(pattern, text)


def read_sparse(text: str, places: Sequence[Place], clue: str) -> dict[Place, str]:
    """A letter skips 1 to 26 places, and _ stands between two numbers."""
    found, index = {}, 0
    for token in tokens_in(text, f"[a-z_]|{clue}"):
        if token.islower():
            index += ascii_lowercase.index(token) + 1
        elif token != "_":
            found[index], index = token, index + 1
    check_count(index, len(places), "places")
    return {places[index]: token for index, token in found.items()}


def write_sparse(places: Sequence[Place], clues: Mapping[Place, str], between: str = "") -> str:
    pieces = []
    for has_clue, run in groupby(places, clues.__contains__):
        if has_clue:
            pieces.append(between.join(clues[place] for place in run))
        else:
            whole, rest = divmod(len(list(run)) - 1, 26)
            pieces.append("z" * whole + ascii_lowercase[rest])
    return "".join(pieces)


class Gaps(NamedTuple):
    """_ and the letters skip 0, 1, 2 and more places and mark the next, but one letter only skips.

    One more mark follows the last place.
    """

    skip: str
    skipped: int

    def read(self, text: str, places: Sequence[Place]) -> list[Place]:
        marked, index = [], 0
        for letter in tokens_in(text, "[a-z_]"):
            if letter == self.skip:
                index += self.skipped
            else:
                marked.append(index + _GAPS.index(letter))
                index = marked[-1] + 1
        check_count(index - text.endswith(self.skip), len(places) + 1, "places")
        return [places[index] for index in marked if index < len(places)]

    def write(self, are_marked: Iterable[bool]) -> str:
        text, gap = "", 0
        for is_marked in [*are_marked, True]:
            while is_marked and gap >= _GAPS.index(self.skip):
                text, gap = text + self.skip, gap - self.skipped
            text, gap = (text + _GAPS[gap], 0) if is_marked else (text, gap + 1)
        return text


#: Each of his games has a reader of its own, and they differ in this.
SOLO_GAPS, KEEN_GAPS, TENTS_GAPS = Gaps("z", 26), Gaps("y", 25), Gaps("z", 25)
