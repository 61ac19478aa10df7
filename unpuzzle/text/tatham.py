"""What all of Simon Tatham's puzzles share: game IDs, URLs and save files."""

import re
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.text.documents import Document
from unpuzzle.text.links import Link, address_in

#: The start of a game ID, a random seed or a URL, for a game that has a width and a height.
ONE_LINE = re.compile(r"[0-9]+x[0-9]+[a-z]*(?:[:#]|%3[Aa]|%23)|https?://|www\.")
#: A line that is an ID or a seed of any game, and no row of a grid.
BARE_ID = (
    r"[0-9]+(?:x[0-9][\w.]{0,30}(?::|%3[Aa])\S*|(?:[a-z]\w{0,9})?(?::|%3[Aa])[\w/]\S*"
    r"|(?:[a-z][\w.]{0,30})?(?:#|%23)[0-9]{9,}|x[0-9][\w.]{0,30}(?:#|%23)\w+)$"
)
SAVE_LINE = re.compile(r"([A-Z][A-Z ]{2,7}):[0-9]+:(.*)")

_ID = re.compile(r"([0-9][\w.]*)([:#])(.*)", re.A)
_SIZE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})[a-z]*")
#: Where a save file's name for a game is not that of its page.
_PAGES = {"traintracks": "tracks", "rectangles": "rect"}
_NO_ID = (
    "there is no game ID here, and no web page is fetched; "
    "copy the ID from Game > Specific..., or type the puzzle in"
)


class Shared(NamedTuple):
    """A game, as it is passed on."""

    #: The name of its page, such as "solo". A bare ID has none.
    game: str
    parameters: str
    description: str
    #: In a save file, the moves since the start or the last restart, without those undone.
    moves: Sequence[str] = ()


class GameId(NamedTuple):
    width: int
    height: int
    description: str
    moves: Sequence[str] = ()


def is_bare_id(text: str) -> bool:
    return bool(re.match(BARE_ID, text))


def shared_in(document: Document) -> Shared | None:
    """From a link to his pages, a save file, a bare ID, or JSON with a `game` and an `id`."""
    if (address := address_in(document)) and (link := Link.of(address)).is_tathams:
        return _parsed(link.game, link.rest)
    if (data := document.data) is not None:
        game, text = data.get("game"), data.get("id")
        is_an_id = isinstance(game, str) and isinstance(text, str) and is_bare_id(text)
        return _parsed(str(game), str(text)) if is_an_id else None
    first = document.lines[0].strip() if document.lines else ""
    if SAVE_LINE.match(first):
        return _from_save_file(document.lines)
    return _parsed("", unquote(first)) if is_bare_id(first) else None


def game_id(lines: Sequence[str], game: str) -> GameId | None:
    """The ID in these lines, or None if they are in none of his forms."""
    first = lines[0].strip()
    if SAVE_LINE.match(first):
        shared = _from_save_file(lines)
    elif ONE_LINE.match(first):
        text = unquote(first if first[0].isdigit() else first.partition("#")[2])
        page = re.search(r"/js/(\w+)\.html", first)
        shared = _parsed(page[1] if page else "", text)
    else:
        return None
    if shared.game not in ("", game.lower()):
        raise InputError(f"this is a game of {quoted(shared.game)}, not of {game}")
    if not (size := _SIZE.fullmatch(shared.parameters)):
        raise InputError(_NO_ID)
    return GameId(int(size[1]), int(size[2]), shared.description, shared.moves)


def _parsed(game: str, text: str) -> Shared:
    if not (match := _ID.fullmatch(text)):
        raise InputError(_NO_ID)
    if match[2] == "#":
        raise InputError(
            f"{quoted(text)} is a random seed, which describes no puzzle; "
            "open it in the game and copy the game ID from Game > Specific..."
        )
    return Shared(game, match[1], match[3])


def _from_save_file(lines: Sequence[str]) -> Shared:
    entries = []
    for line in filter(None, map(str.strip, lines)):
        if not (match := SAVE_LINE.match(line)):
            raise InputError(f"{quoted(line)} is no line of a save file; put --- between puzzles")
        entries.append((match[1].strip(), match[2]))
    saved = dict(entries)
    game = saved.get("GAME", "").lower().replace(" ", "")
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
    text = f"{saved['CPARAMS']}:{saved['DESC']}"
    return _parsed(_PAGES.get(game, game), text)._replace(moves=moves)
