"""New boards: rolled with the real dice, designed around given words, or bred for their score."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import accumulate, cycle
from random import Random

from unpuzzle.base.errors import Impossible, UsageError
from unpuzzle.base.phrases import plural
from unpuzzle.core.order import Order, none_found
from unpuzzle.core.run import Run
from unpuzzle.models.boggle.advice.hints import words_of_grade
from unpuzzle.models.boggle.engines.search import words as search
from unpuzzle.models.boggle.puzzle import Grid, Puzzle, Rules, check_size, packed
from unpuzzle.models.boggle.words.lexicon import lexicon_of
from unpuzzle.models.boggle.words.scoring import BONUSES, GAMES
from unpuzzle.models.boggle.words.wordlist import Words, word_list

#: A q stands for the Qu face. The sixteen in use since 1987, and Big Boggle's twenty-five.
DICE = """aaeegn abbjoo achops affkps aoottw cimotu deilrx delrvy
    distty eeghnw eeinsu ehrtvw eiosst elrtty himnqu hlnnrz""".split()  # noqa: SIM905
BIG_DICE = """aaafrs aaeeee aafirs adennn aeeeem aeegmu aegmnn afirsy bjkqxz
    ccnstw ceiilt ceilpt ceipst ddlnor dhhlor dhhnot dhlnor eiiitt
    emottt ensssu fiprsy gorrvw hiprry nootuw ooottu""".split()  # noqa: SIM905

_TILES_ROLLED, _MOST_ROLLS, _LEAST_SAMPLE = 400_000, 25_000, 8
_PLANTED_TILES = 25


def generate(
    order: Order,
    run: Run,
    words: Words = None,
    min_words: int = 0,
    containing: str | Iterable[str] | None = None,
    best: bool = False,
    game: str | None = None,
) -> Puzzle:
    width, height = order.size or ((5, 5) if game == "big" else (4, 4))
    check_size(width * height)
    if sum(map(bool, [containing, best, min_words or order.difficulty])) > 1:
        raise UsageError("--containing, --best and the flags for rolled boards do not go together")
    scoring, name = GAMES[game or "classic"], f"{width}x{height}"
    rules = Rules(word_list(words, fold_accents=False), scoring.min_length, game=game)
    tiles = roll(width * height, order.chance)
    bonuses = _bonuses(len(tiles), order.chance) if scoring.has_values else {}
    board = Puzzle(tiles, Grid(height, width), rules, f"{scoring.title} {name}", bonuses=bonuses)
    if containing:
        from unpuzzle.models.boggle.advice.design import holding

        wanted = containing.split(",") if isinstance(containing, str) else containing
        return holding(board, wanted, order.chance, run)
    if best:
        from unpuzzle.models.boggle.advice.anneal import highest_scoring

        return highest_scoring(board, order.chance, run)
    if min_words or order.difficulty:
        return _rolled_until(board, min_words, order, run)
    if words is not None and not len(search(board, run)):
        return _planted(board, order.chance, run)
    return board


def _planted(board: Puzzle, chance: Random, run: Run) -> Puzzle:
    """Dice may never show a word of a short list, so as many are put in as surely fit."""
    from unpuzzle.models.boggle.advice.design import holding

    room, rules = min(len(board.tiles), _PLANTED_TILES), board.rules
    fitting = [w for w in lexicon_of(rules.words).words if rules.min_length <= len(w) <= room]
    if not fitting:
        raise Impossible(f"{rules.words.name} has no word of {rules.min_length} to {room} letters")
    chance.shuffle(fitting)
    letters = accumulate(map(len, fitting))
    wanted = [word for word, total in zip(fitting, letters, strict=True) if total <= room]
    return holding(board, wanted, chance, run)


def _rolled_until(board: Puzzle, min_words: int, order: Order, run: Run) -> Puzzle:
    size = len(board.tiles)
    graded = words_of_grade(order.difficulty, size)
    least, most = max(min_words, graded[0]), graded[1]
    if least > most:
        raise Impossible(
            f"a board of {plural(size, 'tile')} is {order.difficulty} with at most {most:,} words; "
            "ask for fewer words, or leave out the difficulty"
        )
    tries = min(_TILES_ROLLED // size + 1, _MOST_ROLLS)
    fewest, richest = math.inf, 0
    for rolls in range(1, tries + 1):
        run.check_time()
        if least <= (found := len(search(board, run))) <= most:
            return board
        fewest, richest = min(fewest, found), max(richest, found)
        # More rolls would widen the range that a fair sample spans, but not by half.
        gap = max(least - richest, fewest - most)
        if rolls >= max(tries // 50, _LEAST_SAMPLE) and gap > (richest - fewest) / 2 + 1:
            break
        board = replace(board, tiles=roll(size, order.chance))
    if richest < least:
        wish = "fewer words" if least == min_words else "a higher difficulty"
        remedy = f"the richest had {richest:,}, so ask for {wish}, another size or a longer list"
        raise none_found(f"board with {plural(least, 'word')}", rolls, remedy)
    remedy = f"they had {fewest:,} to {richest:,}, so ask for another difficulty or size"
    raise none_found(f"board with {least:,} to {most:,} words", rolls, remedy)


def _bonuses(tiles: int, chance: Random) -> dict[int, str]:
    """On a quarter of the tiles, with each sort in turn."""
    return dict(zip(chance.sample(range(tiles), tiles // 4), cycle(BONUSES)))


def roll(tiles: int, chance: Random) -> Sequence[str]:
    """Other sizes than 16 and 25 draw from as many full sets as they need."""
    dice = DICE if tiles <= len(DICE) else BIG_DICE
    drawn = chance.sample(dice * -(-tiles // len(dice)), tiles)
    return packed([chance.choice(die).replace("q", "qu") for die in drawn])
