"""New grid puzzles, each with one solution."""

from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import replace
from random import Random

from unpuzzle.base.errors import Impossible, InputError, UsageError
from unpuzzle.core.order import Order, none_found
from unpuzzle.core.run import Run
from unpuzzle.grids.reading import check_size
from unpuzzle.modelling.cnf import Name
from unpuzzle.modelling.grids import Cell, Grid
from unpuzzle.modelling.model import Answer, Model
from unpuzzle.reasoning.check import broken_rule
from unpuzzle.reasoning.clues import ClueSolver
from unpuzzle.reasoning.generation import fewest_clues, sample, undecided

_TRIES = 2_000
#: The shares of the answer's variables to make true, tried in turn. Some rules need a full answer.
_SHARES = 0.25, 1, 0.15, 0.4
_REACHES = 1, 2, 2, 3


def generate(
    kind: str,
    rules: Callable[[Grid], Model],
    symbols: Iterable[str],
    fill: Callable[[Grid, Answer, Random], Mapping[Cell, str]] | None,
    order: Order,
    run: Run,
) -> Grid:
    if order.difficulty:
        raise UsageError(f"{kind} has no grades")
    (width, height), chance = order.size or (7, 7), order.chance
    check_size(height, width)
    blank = Grid(kind, height, width, name=f"{kind.capitalize()} {width}x{height}")

    def doubts(clues: Mapping[Cell, str]) -> Set[Name]:
        model = rules(replace(blank, clues=clues))
        return model.names().keys() if broken_rule(model, answer) else undecided(model, answer, run)

    unclued, kept = rules(blank), dict[Name, bool]()
    for attempt in range(_TRIES):
        if (found := sample(unclued, _SHARES[attempt % len(_SHARES)], chance, run, kept)) is None:
            raise Impossible(f"the rules allow no answer on a blank grid of {width}x{height}")
        answer = found
        if fill:
            clues = dict(fill(blank, answer, chance))
        else:
            clues = _fitting(unclued, rules, symbols, answer, chance, run)
        if not (open_names := doubts(clues)):
            fewest = clues if fill else fewest_clues(clues, lambda rest: not doubts(rest), chance)
            return replace(blank, clues=fewest)
        # A large grid is nearly always in doubt somewhere, so only that part is drawn again.
        doubt, reach = chance.choice(sorted(open_names)), chance.choice(_REACHES)
        kept = {name: name in answer for name in unclued.names() if _apart(name, doubt) > reach}
    raise none_found(f"{kind} of {width}x{height} with one solution", _TRIES)


def _apart(first: Name, second: Name) -> int:
    """A name's first two numbers are taken as its row and column."""
    pairs = zip(first[1:][:2], second[1:][:2], strict=False)
    return max((abs(a - b) for a, b in pairs), default=0)


def _without_clues(model: Model) -> tuple[Set[Name], list[int]]:
    general = (c for c in model.constraints if c.clue is None and c.rule)
    return model.names().keys(), [len(getattr(c, "literals", ())) for c in general]


def _fitting(
    unclued: Model,
    rules: Callable[[Grid], Model],
    symbols: Iterable[str],
    answer: Answer,
    chance: Random,
    run: Run,
) -> dict[Cell, str]:
    """For each cell, a symbol that the answer keeps, if there is one."""
    blank: Grid = unclued.puzzle
    fits: dict[Cell, list[str]] = {cell: [] for cell in blank.cells}
    for symbol in symbols:
        try:
            model = rules(replace(blank, clues=dict.fromkeys(fits, symbol)))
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
