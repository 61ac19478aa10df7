"""A board as text: perhaps the name of its game, and then its tiles with their bonuses."""

from collections.abc import Sequence

from unpuzzle.models.boggle.formats import bonus_grid, games
from unpuzzle.models.boggle.formats import rows as text
from unpuzzle.models.boggle.formats.rules import Written
from unpuzzle.models.boggle.words.letters import Spelling
from unpuzzle.text.documents import Document
from unpuzzle.text.table import PADDING

#: Its height, its tiles, their bonuses and the rules that it states.
Board = tuple[int, Sequence[str], dict[int, str], Written]


def read(document: Document, spelling: Spelling, notes: list[str]) -> Board:
    lines, written, marks, whole = document.lines, {}, dict[int, str](), "".join(document.lines)
    if ":" in whole and (heading := games.HEADING.match(lines[0].strip(PADDING))):
        written, lines = {"game": games.game_named(heading[1])}, lines[1:]
        document = document._replace(lines=lines, start=document.start + 1)
    document, under = bonus_grid.cut_off(document)
    if ("2" in whole or "3" in whole) and games.BONUS.search(whole):
        lines, marks = games.without_bonuses(document.lines, spelling)
        document = document._replace(lines=lines)
    height, tiles = text.read(document, spelling, notes)
    bonuses = games.on_tiles(marks, tiles) if marks else {}
    if under:
        bonuses |= bonus_grid.read(under, height, len(tiles) // height)
        notes.append(f"the grid from line {under[0][0]} on is read as the tiles' bonuses")
    return height, tiles, bonuses, written
