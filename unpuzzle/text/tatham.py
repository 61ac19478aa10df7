"""What all of Simon Tatham's puzzles share: game IDs, URLs and save files."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted

#: The start of a game ID, a random seed or a URL.
ONE_LINE = re.compile(r"[0-9]+x[0-9]+[a-z]*(?:[:#]|%3[Aa]|%23)|https?://|www\.")
SAVE_LINE = re.compile(r"([A-Z][A-Z ]{2,7}):[0-9]+:(.*)")

_GAME_ID = re.compile(r"([0-9]{1,9})x([0-9]{1,9})[a-z]*([:#])(.*)")


class GameId(NamedTuple):
    width: int
    height: int
    description: str
    #: In a save file, the moves since the start or the last restart, without those undone.
    moves: Sequence[str] = ()


def game_id(lines: Sequence[str], game: str) -> GameId | None:
    """The ID in these lines, or None if they are in none of his forms."""
    first = lines[0].strip()
    if SAVE_LINE.match(first):
        return _from_save_file(lines, game)
    if ONE_LINE.match(first):
        return _parsed(unquote(first if first[0].isdigit() else first.partition("#")[2]))
    return None


def _parsed(text: str) -> GameId:
    match = _GAME_ID.fullmatch(text)
    if not match:
        raise InputError(
            "there is no game ID here, and no web page is fetched; "
            "copy the ID from Game > Specific..., or type the puzzle in"
        )
    if match[3] == "#":
        raise InputError(
            f"{quoted(text)} is a random seed, which describes no puzzle; "
            "open it in the game and copy the game ID from Game > Specific..."
        )
    return GameId(int(match[1]), int(match[2]), match[4])


def _from_save_file(lines: Sequence[str], game: str) -> GameId:
    entries = []
    for line in filter(None, map(str.strip, lines)):
        if not (match := SAVE_LINE.match(line)):
            raise InputError(f"{quoted(line)} is no line of a save file; put --- between puzzles")
        entries.append((match[1].strip(), match[2]))
    saved = dict(entries)
    if game not in saved.get("GAME", game):
        raise InputError(f"this is a save file of {quoted(saved['GAME'])}, not of {game}")
    for key in "CPARAMS", "DESC":
        if key not in saved:
            raise InputError(f"the save file has no {key} line")
    states = [entry for entry in entries if entry[0] in ("MOVE", "SOLVE", "RESTART")]
    position = saved.get("STATEPOS", str(len(states) + 1))
    if position not in map(str, range(1, len(states) + 2)):
        raise InputError("the save file is cut short: it has fewer moves than its STATEPOS says")
    moves: list[str] = []
    for key, move in states[: int(position) - 1]:
        moves = [] if key == "RESTART" else [*moves, move]
    return _parsed(f"{saved['CPARAMS']}:{saved['DESC']}")._replace(moves=moves)
