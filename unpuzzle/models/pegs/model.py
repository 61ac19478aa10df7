"""Peg solitaire as planning: a fact for each hole, an action for each jump, and a goal."""

from collections.abc import Iterable, Set

from unpuzzle.base.errors import UsageError
from unpuzzle.core.parts.exchange import Encoding
from unpuzzle.encoders.cardinality import at_most_one, require_any
from unpuzzle.encoders.planning import Action, Timeline
from unpuzzle.modelling.cnf import Cnf, Name
from unpuzzle.models.pegs.puzzle import Hole, Jump, Plan, Puzzle
from unpuzzle.models.pegs.theory.position_class import goals

Game = Timeline[Hole, Jump]

LEGEND = (
    "Steps, rows and columns count from 0, from the top left.",
    "jump(t,r,c,s,d): in step t a peg jumps from (r,c) to (s,d).",
    "Jumps in the same step share no hole, and can be made in any order.",
)
#: Each jump in each step takes about 8 kB, in Python and in the solver together.
_MOST_TIMED_JUMPS = 200_000


def fits_in_memory(puzzle: Puzzle) -> bool:
    """Whether a solver can hold the formula that has a step for each jump of a plan."""
    return len(puzzle.jumps) * puzzle.length <= _MOST_TIMED_JUMPS


def as_action(jump: Jump) -> Action[Hole]:
    """A fact is "this hole holds a peg"."""
    needs = {jump.source: True, jump.over: True, jump.target: False}
    return Action(needs, sets={hole: not peg for hole, peg in needs.items()})


def timeline(
    cnf: Cnf, puzzle: Puzzle, jumps: Iterable[Jump], horizon: int, named: bool = False
) -> Game:
    actions = {jump: as_action(jump) for jump in jumps}
    return Timeline(cnf, sorted(puzzle.holes), actions, horizon, _name_of if named else None)


def _name_of(time: int, jump: Jump) -> Name:
    return ("jump", time, *jump.source, *jump.target)


def build(puzzle: Puzzle, jumps: Iterable[Jump], horizon: int, named: bool = False) -> Game:
    """Plans of at most `horizon` parallel steps that use only these jumps."""
    game = timeline(Cnf(), puzzle, jumps, horizon, named)
    game.fix(0, puzzle.start)
    ends_in_the_goal(game, puzzle)
    return game


def ends_in_the_goal(game: Game, puzzle: Puzzle) -> None:
    if puzzle.goal is not None:
        game.fix(-1, puzzle.goal)
        return
    last, allowed = game.states[-1], frozenset().union(*goals(puzzle))
    game.cnf.clauses += [(-peg,) for hole, peg in last.items() if hole not in allowed]
    pegs = [peg for hole, peg in last.items() if hole in allowed]
    require_any(game.cnf, pegs)
    at_most_one(game.cnf, pegs)


def encode(puzzle: Puzzle, horizon: int | None = None) -> Encoding:
    if horizon is not None and horizon < 1:
        raise UsageError("the horizon must be at least 1")
    enough = max(puzzle.length, 0)
    steps = min(horizon or enough, enough)
    caveat = (
        f"unsatisfiable holds only for the horizon of {steps} parallel steps; "
        f"a plan may need up to {enough}"
    )
    game = build(puzzle, puzzle.jumps, steps, named=True)
    return Encoding(game.cnf, LEGEND, caveat if steps < enough else "")


def decode(puzzle: Puzzle, true: Set[Name]) -> Plan:
    taken = sorted(name for name in true if name[0] == "jump" and len(name) == 6)
    return Plan.of(Jump((r, c), (s, d)) for _, _, r, c, s, d in taken)
