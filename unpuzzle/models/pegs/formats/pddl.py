"""A problem in PDDL, the language of planners. One STRIPS domain serves every problem."""

from collections.abc import Iterable

from unpuzzle.base.phrases import printable
from unpuzzle.models.pegs.puzzle import Hole, Puzzle, name_of

DOMAIN = """\
(define (domain unpuzzle-pegs)
  (:requirements :strips :typing)
  (:types hole)
  (:predicates
    (in-line ?from ?over ?to - hole)
    (occupied ?h - hole)
    (free ?h - hole)
    (may-finish ?h - hole)
    (playing))

  (:action jump
    :parameters (?from ?over ?to - hole)
    :precondition (and (playing) (in-line ?from ?over ?to)
                       (occupied ?from) (occupied ?over) (free ?to))
    :effect (and (not (occupied ?from)) (free ?from)
                 (not (occupied ?over)) (free ?over)
                 (not (free ?to)) (occupied ?to)))

  ; STRIPS cannot ask for one peg anywhere. Such a game ends by lifting a peg, to leave none.
  (:action lift-last-peg
    :parameters (?h - hole)
    :precondition (and (playing) (may-finish ?h) (occupied ?h))
    :effect (and (not (playing)) (not (occupied ?h)) (free ?h))))
"""


def domain(puzzle: Puzzle) -> str:
    return DOMAIN


def problem(puzzle: Puzzle) -> str:
    holes, goal = sorted(puzzle.holes), puzzle.goal

    def position(pegs: frozenset[Hole]) -> list[str]:
        return [_fact("occupied" if hole in pegs else "free", hole) for hole in holes]

    start = ["(playing)", *position(puzzle.start)]
    start += [_fact("may-finish", hole) for hole in holes if goal is None]
    start += [_fact("in-line", *jump.holes) for jump in puzzle.jumps]
    end = position(goal or frozenset())
    if goal is None and not puzzle.start:  # An empty board is not one with a last peg.
        end.append(_fact("occupied", holes[0]))
    return (
        f"; {printable(puzzle.name)}\n"
        "(define (problem pegs)\n"
        "  (:domain unpuzzle-pegs)\n"
        f"  (:objects {' '.join(map(name_of, holes))} - hole)\n"
        f"  (:init{_indented(start)})\n"
        f"  (:goal (and{_indented(end)})))\n"
    )


def _fact(predicate: str, *holes: Hole) -> str:
    return f"({predicate} {' '.join(map(name_of, holes))})"


def _indented(facts: Iterable[str]) -> str:
    return "".join(f"\n    {fact}" for fact in facts)
