"""New grid puzzles, each with one solution."""

from collections.abc import Mapping, Set
from random import Random
from typing import Any

from unpuzzle.base.errors import GaveUp, Impossible, InputError, UsageError
from unpuzzle.boards.board import Board
from unpuzzle.boards.clues.cells import CellClues
from unpuzzle.boards.lattice import Cell, check_size
from unpuzzle.core.order import Order
from unpuzzle.core.run import Run
from unpuzzle.genre.definition import Genre
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.model import Model
from unpuzzle.modelling.values import Answer
from unpuzzle.reasoning.check import broken_rule
from unpuzzle.reasoning.clues import ClueSolver
from unpuzzle.reasoning.generation import fewest_clues, sample, undecided

_TRIES = 2_000
#: It gives up when so many tries in a row leave no fewer variables in doubt than an earlier one.
_PATIENCE = 60
#: The shares of the answer's variables to make true, tried in turn. Some rules need a full answer.
_SHARES = 0.25, 1, 0.15, 0.4
_REACHES = 1, 2, 2, 3


def generate(genre: Genre, order: Order, run: Run) -> Board:
    if order.difficulty:
        raise UsageError(f"{genre.name} has no grades")
    layer, fill, chance = genre.layers.clues[0], genre.fill, order.chance
    assert isinstance(layer, CellClues)
    width, height = order.size or (7, 7)
    check_size(height, width)
    blank = genre.layers.blank(
        genre.bare(f"{genre.name.capitalize()} {width}x{height}", height, width)
    )

    def doubts(clues: Mapping[Cell, Any]) -> Set[Name]:
        model = genre.model(blank.having(layer.key, clues))
        return model.names().keys() if broken_rule(model, answer) else undecided(model, answer, run)

    unclued, kept = genre.model(blank), dict[Name, bool]()
    nearest = unclued.size + 1, 0
    for attempt in range(_TRIES):
        if (found := sample(unclued, _SHARES[attempt % len(_SHARES)], chance, run, kept)) is None:
            raise Impossible(f"the rules allow no answer on a blank grid of {width}x{height}")
        answer = found
        if fill:
            clues = dict(fill(blank, answer, chance))
        else:
            clues = _fitting(unclued, genre, layer, answer, chance, run)
        if not (open_names := doubts(clues)):
            fewest = clues if fill else fewest_clues(clues, lambda rest: not doubts(rest), chance)
            return blank.having(layer.key, fewest)
        nearest = min(nearest, (len(open_names), attempt))
        if attempt - nearest[1] > _PATIENCE + 2 * width * height:
            break
        # A large grid is nearly always in doubt somewhere, so only that part is drawn again.
        doubt, reach = chance.choice(sorted(open_names)), chance.choice(_REACHES)
        kept = {name: name in answer for name in unclued.names() if _apart(name, doubt) > reach}
    raise GaveUp(
        f"no {genre.name} of {width}x{height} with one solution turned up; ask for another size"
    )


def _apart(first: Name, second: Name) -> int:
    """A name's first two numbers are taken as its row and column."""
    pairs = zip(first[1:][:2], second[1:][:2], strict=False)
    return max((abs(a - b) for a, b in pairs), default=0)


def _without_clues(model: Model) -> tuple[Set[Name], list[Any]]:
    general = (c for c in model.constraints if c.clue is None and c.rule)
    return model.names().keys(), [len(getattr(c, "literals", ())) for c in general]


def _fitting(
    unclued: Model,
    genre: Genre,
    layer: CellClues,
    answer: Answer,
    chance: Random,
    run: Run,
) -> dict[Cell, Any]:
    """For each cell, a symbol that the answer keeps, if there is one."""
    blank: Board = unclued.puzzle
    fits: dict[Cell, list[Any]] = {cell: [] for cell in blank.cells}
    for symbol in layer.options(blank):
        try:
            model = genre.model(blank.having(layer.key, dict.fromkeys(fits, symbol)))
        except InputError:
            continue  # The rules have no use for this symbol at this size.
        if _without_clues(model) != _without_clues(unclued):
            raise UsageError(
                f"in {blank.kind}, the symbol {symbol} changes variables or constraints that have "
                "no clue=; give them one, or generate with fill="
            )
        with ClueSolver(model, run) as solver:
            solver.cnf.clauses += [[v if n in answer else -v] for n, v in model.names().items()]
            for clue in model.clues:
                if clue in fits and solver.keeping([clue]) is not None:
                    fits[clue].append(symbol)
    return {cell: chance.choice(fitting) for cell, fitting in fits.items() if fitting}
