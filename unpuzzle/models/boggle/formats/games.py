"""What a game adds to a written board: its name, bonus tiles, and letter values."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from pathlib import Path

from unpuzzle.base.errors import Advised, InputError, unknown_choice
from unpuzzle.base.phrases import listed, quoted
from unpuzzle.models.boggle.puzzle import Grid, Rules
from unpuzzle.models.boggle.words.letters import Spelling, all_letters
from unpuzzle.models.boggle.words.scoring import BONUSES, ENGLISH_VALUES, GAMES
from unpuzzle.text.fields import array, integer, string
from unpuzzle.text.sources import Source
from unpuzzle.text.table import PADDING, records

Values = str | Path | Mapping[str, int] | Iterable[str]

HEADING = re.compile(r"game *: *(.*)", re.I)
BONUS = re.compile(r"(?<=[^\W\d_])([23][lw])", re.I)
_NUMBER, _GAP = r"([0-9]{1,4})(?:\.0+)?", r'[\s,;:="]*'  # A spreadsheet may write 1.0.
_VALUE = re.compile(rf"(\D+?){_GAP}{_NUMBER}{_GAP}|{_NUMBER}{_GAP}(\D+)")


def game_named(name: str) -> str:
    if (game := re.sub(r"[\s_-]", "", name.strip(PADDING).lower())) not in GAMES:
        raise InputError(str(unknown_choice("game", name, GAMES)))
    return game


def without_bonuses(texts: Iterable[str], spelling: Spelling) -> tuple[list[str], dict[int, str]]:
    """Each bonus is given by how many letters come before it, which holds in any layout."""
    plain, found, letters = [], dict[int, str](), 0
    for text in texts:
        parts = BONUS.split(text)
        for index, part in enumerate(parts):
            if index % 2:
                found[letters] = part.lower()
            elif len(parts) > 1 or not re.search("[0-9]", part):  # Not the x of a size line.
                letters += sum(map(str.isalpha, spelling.normalised(part)))
        plain.append("".join(parts[::2]))
    return plain, found


def on_tiles(after_letters: Mapping[int, str], tiles: Sequence[str]) -> dict[int, str]:
    ends: dict[int, int] = {}
    for number, end in enumerate(accumulate(sum(map(str.isalpha, tile)) for tile in tiles)):
        ends.setdefault(end, number)
    if not after_letters.keys() <= ends.keys():
        raise InputError("a bonus stands within a tile; write it after the tile, as in qu2w")
    return {ends[letters]: bonus for letters, bonus in after_letters.items()}


def bonuses_in(entries: object, grid: Grid) -> dict[int, str]:
    found = {}
    for entry in array(entries, "bonuses"):
        row, col, bonus = array(entry, "bonuses", 3)
        row, col, bonus = integer(row, "bonuses"), integer(col, "bonuses"), string(bonus, "bonuses")
        if not (0 <= row < grid.height and 0 <= col < grid.width and bonus.lower() in BONUSES):
            raise InputError(f'each of "bonuses" is a row, a column and one of {listed(BONUSES)}')
        found[row * grid.width + col] = bonus.lower()
    return found


def values_in(given: Values) -> tuple[tuple[str, int], ...]:
    """From a file or its lines, each with letters and their value, or from a mapping."""
    label, found = "the letter values", dict[str, int]()
    if isinstance(given, str | Path):
        source = Source(Path(given))
        label, given = source.label, source.lines()
    lines = (f"{k} {v}" for k, v in given.items()) if isinstance(given, Mapping) else given
    for number, line in records(lines):
        text = Spelling().normalised(line.partition("#")[0].strip(PADDING + "{}"))
        if not text or not (found or re.search("[0-9]", text)):  # A heading has no number.
            continue
        match = _VALUE.fullmatch(text)
        letters = re.sub(r'[\s,;"]', "", match[1] or match[4]) if match else ""
        if not (match and letters and all_letters(letters)):
            raise InputError(
                f"{quoted(line)} is not a letter and its value, like z 10", number, label
            )
        for letter in letters:
            if found.setdefault(letter, value := int(match[2] or match[3])) != value:
                raise InputError(
                    f"{quoted(letter)} has two values; give one to a line", number, label
                )
    if not found:
        raise InputError("it holds no letter values; write one to a line, like z 10", source=label)
    return tuple(sorted(found.items()))


def notes_on_values(rules: Rules, tiles: Sequence[str]) -> list[str]:
    others = sorted(set(filter(str.isalpha, set("".join(tiles)))).difference(dict(rules.values)))
    if unknown := [letter for letter in others if letter not in ENGLISH_VALUES]:
        raise InputError(
            Advised(
                f"there is no value for {listed(map(quoted, unknown[:8]))}",
                "; give one with --values",
            )
        )
    return [f"the English value is used for {listed(others)}"] if others and rules.values else []
