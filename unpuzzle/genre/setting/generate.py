"""A new puzzle: sample an answer, derive its clues, mend them until it is unique, and drop some.

Work is counted in models built, not in seconds, so that a seed gives the same puzzle anywhere.
"""

from collections.abc import Iterator, Sequence, Set
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from unpuzzle.base.errors import GaveUp, InputError, UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.lattice import Cell, check_size
from unpuzzle.boards.layers import ClueLayer
from unpuzzle.core.order import Order
from unpuzzle.core.run import OverBudget, Run
from unpuzzle.genre.definition import Genre
from unpuzzle.genre.setting.deriving import derive
from unpuzzle.genre.setting.sampling import rival, sample
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.check import evaluated
from unpuzzle.reasoning.formulation import GRADES
from unpuzzle.reasoning.steps import grading

#: In models built: for all the tries of one puzzle, and for each cell on top of that.
_ALLOWANCE, _ALLOWANCE_A_CELL = 1_000, 30
#: A try ends after so many repairs in a row that leave no less in doubt.
_PATIENCE = 40
#: The changes that are tried against one rival, and how far round a doubt the answer is redrawn.
_CHANGES, _REACHES = 12, (1, 2, 2, 3)
_USUAL_TIER = 1


class _Draft(NamedTuple):
    """A board with an answer that keeps it."""

    board: Board
    answer: Answer
    model: Model
    #: The assignment that the answer is.
    solution: Set[int]


def generate(genre: Genre, order: Order, run: Run) -> Board:
    width, height = order.size or genre.recipe.size
    check_size(height, width)
    blank = genre.layers.blank(genre.bare("", height, width))
    recipe, layers = genre.recipe, genre.layers.clues
    if not (recipe.draft or recipe.derive or any(layer.options(blank) for layer in layers)):
        raise UsageError(
            f"{genre.name} does not say which clues a new puzzle may have; give a layer of its "
            "clues a method options(board), or give the genre a kit.Recipe with derive="
        )
    setter = _Setter(genre, blank, order, run)
    title = genre.summary.partition(":")[0] if ":" in genre.summary else genre.name.capitalize()
    board, tier = setter.puzzle()
    return board.named(f"{title} {width}x{height}, {GRADES[tier]}")


class _Setter:
    def __init__(self, genre: Genre, blank: Board, order: Order, run: Run) -> None:
        self._genre, self._recipe, self._blank = genre, genre.recipe, blank
        self._chance, self._run = order.chance, run
        self._wanted = None if order.difficulty is None else GRADES.index(order.difficulty)
        self._left = _ALLOWANCE + _ALLOWANCE_A_CELL * blank.height * blank.width

    def puzzle(self) -> tuple[Board, int]:
        """With no grade asked for, a medium one is aimed at, and any is taken."""
        aim, met = _USUAL_TIER if self._wanted is None else self._wanted, set[int]()
        while self._left > 0:
            if not (draft := self._fresh()) or not (draft := self._unique(draft)):
                continue
            if self._wanted is not None:
                draft = self._eased(draft, aim)
            if (tier := self._tier(draft)) <= aim:
                draft = self._thinned(draft, aim)
                tier = self._tier(draft)
            if self._wanted is not None and tier < aim and self._recipe.vary:
                draft = self._hardened(draft, aim)
                tier = self._tier(draft)
            if self._wanted in (None, tier) and self._is_proved_unique(draft):
                return draft.board, tier
            met.add(tier)
        what = f"{self._genre.name} of {self._blank.width}x{self._blank.height}"
        if met and self._wanted is not None:
            others = " or ".join(GRADES[tier] for tier in sorted(met))
            raise GaveUp(f"no {GRADES[aim]} {what} turned up; ask for {others}, or another size")
        raise GaveUp(f"no {what} with one solution turned up; ask for another size")

    def _spend(self, models: int = 1) -> None:
        self._left -= models
        self._run.check_time()

    def _drafted(self, board: Board | None, answer: Answer) -> _Draft | None:
        """None unless the answer keeps the board."""
        self._spend()
        if board is None:
            return None
        try:
            model = self._genre.model(board)
        except InputError:
            return None
        if any(model.spelling(fact) is None for fact in answer):
            return None
        value, broken = evaluated(model, Answer(answer))
        return None if broken else _Draft(board, answer, model, value.true)

    def _fresh(self) -> _Draft | None:
        self._spend(10)
        drafted = (
            self._recipe.draft(self._blank, self._chance) if self._recipe.draft else self._blank
        )
        if isinstance(drafted, tuple):
            return self._clued(*drafted)
        return None if drafted is None else self._sampled(drafted, {})

    def _sampled(self, board: Board, kept: dict[Name, bool]) -> _Draft | None:
        answer = sample(
            self._genre.answers(board), self._recipe.share, self._chance, self._run, kept
        )
        return None if answer is None else self._clued(board, answer)

    def _clued(self, board: Board, answer: Answer) -> _Draft | None:
        self._spend(4)
        return self._drafted(derive(self._genre, board, answer, self._chance), answer)

    def _doubts(self, draft: _Draft) -> tuple[list[Name], Answer | None]:
        """Where a second answer differs, and that answer."""
        try:
            other = rival(draft.model, draft.solution, self._run)
        except OverBudget:
            self._spend(20)
            return sorted(draft.answer), None
        return [] if other is None else sorted(draft.answer ^ other), other

    def _is_proved_unique(self, draft: _Draft) -> bool:
        return not self._doubts(draft)[0]

    def _unique(self, draft: _Draft) -> _Draft | None:
        """A large board is nearly always in doubt somewhere, so only that part is changed."""
        fewest, patience = len(draft.answer) * 2 + 1, _PATIENCE
        while self._left > 0 and (patience := patience - 1):
            doubts, other = self._doubts(draft)
            if not doubts:
                return draft
            if len(doubts) < fewest:
                fewest, patience = len(doubts), _PATIENCE
            changed = (d for d in self._changes(draft, doubts) if not self._keeps(d, other))
            draft = next(changed, None) or self._redrawn(draft, doubts) or draft
        return None

    def _keeps(self, draft: _Draft, answer: Answer | None) -> bool:
        model = draft.model
        if answer is None or any(model.spelling(fact) is None for fact in answer):
            return False
        return evaluated(model, Answer(answer))[1] is None

    def _changes(self, draft: _Draft, doubts: Sequence[Name]) -> Iterator[_Draft]:
        """Boards with the same answer, and a small change near one of the doubts."""
        chance, layers = self._chance, self._genre.layers.clues
        for _ in range(_CHANGES):
            near = self._cell_of(draft.board, chance.choice(doubts))
            if vary := self._recipe.vary:
                varied = vary(draft.board, draft.answer, near, chance)
                yield from filter(None, [varied and self._drafted(*varied)])
                continue
            boards = [
                b for layer in layers for b in islice(layer.changes(draft.board, near, chance), 1)
            ]
            if boards and (changed := self._clued(chance.choice(boards), draft.answer)):
                yield changed

    def _redrawn(self, draft: _Draft, doubts: Sequence[Name]) -> _Draft | None:
        """The same board with another answer round one of the doubts, and so with other clues."""
        if self._recipe.vary:
            self._spend()
            return None
        board, cell_of = draft.board, partial(self._cell_of, draft.board)
        (row, column), reach = cell_of(self._chance.choice(doubts)), self._chance.choice(_REACHES)
        far = {at for at in board.cells if max(abs(at[0] - row), abs(at[1] - column)) > reach}
        kept = {n: n in draft.answer for n in draft.model.names() if cell_of(n) in far}
        board = board if self._recipe.draft else self._blank
        for layer in self._genre.layers.clues:
            if layer.options(board):
                board = layer.without(board, board.layers[layer.key])
        return self._sampled(board, kept)

    def _cell_of(self, board: Board, fact: Name) -> Cell:
        layer = self._genre.layers_of(board).owner(fact)
        row, column = layer.spot(board, fact) if layer else (0, 0)
        return min(row // 2, board.height - 1), min(column // 2, board.width - 1)

    def _eased(self, draft: _Draft, tier: int) -> _Draft:
        """Changes are kept while steps of this tier leave no more open than they did."""
        stuck, patience = self._open(draft, tier), _PATIENCE
        while stuck and self._left > 0 and (patience := patience - 1):
            changed = next(self._changes(draft, stuck), None) or self._redrawn(draft, stuck)
            is_unique = changed and self._is_proved_unique(changed)
            if changed and is_unique and len(still := self._open(changed, tier)) <= len(stuck):
                patience = _PATIENCE if len(still) < len(stuck) else patience
                draft, stuck = changed, still
        return draft

    def _hardened(self, draft: _Draft, tier: int) -> _Draft:
        """Changes are kept while the score does not fall, until the puzzle needs this tier."""
        score, patience = 0.0, _PATIENCE
        while self._left > 0 and (patience := patience - 1):
            changed = next(self._changes(draft, sorted(draft.answer)), None)
            if changed and self._is_proved_unique(changed):
                if (reached := self._tier(changed)) == tier:
                    return changed
                if reached > tier:
                    if self._tier(eased := self._eased(changed, tier)) == tier:
                        return eased
                elif (
                    new := grading.rate(changed.model, changed.solution, self._run).score
                ) >= score:
                    draft, score, patience = changed, new, _PATIENCE if new > score else patience
        return draft

    def _open(self, draft: _Draft, tier: int) -> list[Name]:
        self._spend(3)
        if tier == len(GRADES) - 1:
            return self._doubts(draft)[0]
        return grading.left_open(draft.model, draft.solution, tier, self._run)

    def _tier(self, draft: _Draft) -> int:
        self._spend(3)
        return grading.tier_of(draft.model, draft.solution, self._run)

    def _thinned(self, draft: _Draft, tier: int) -> _Draft:
        """Clues go in bunches while that works, and then one by one."""
        optional = self._recipe.optional
        layers = [layer for layer in self._genre.layers.clues if layer.options(draft.board)]
        if optional is not None:
            layers = [
                layer for key in optional for layer in self._genre.layers.clues if layer.key == key
            ]
        for layer in layers:
            pending = self._groups(layer, draft.board)
            bunch = len(pending) // 4
            while pending:
                going = {place for group in pending[: max(bunch, 1)] for place in group}
                if thinner := self._without(draft, layer, going, tier):
                    draft = thinner
                if thinner or bunch < 2:
                    del pending[: max(bunch, 1)]
                bunch = min(bunch if thinner else bunch // 2, len(pending) // 4)
        return draft

    def _groups(self, layer: ClueLayer, board: Board) -> list[tuple[Any, ...]]:
        places = list(board.layers[layer.key])
        self._chance.shuffle(places)
        pairs = ((at, layer.twin(board, at) if self._recipe.symmetric else at) for at in places)
        return list({frozenset(pair): pair for pair in pairs}.values())

    def _without(
        self, draft: _Draft, layer: ClueLayer, going: Set[Any], tier: int
    ) -> _Draft | None:
        thinner = self._drafted(layer.without(draft.board, going), draft.answer)
        if thinner is None or (tier and not self._is_proved_unique(thinner)):
            return None
        return None if tier < len(GRADES) - 1 and self._open(thinner, tier) else thinner
