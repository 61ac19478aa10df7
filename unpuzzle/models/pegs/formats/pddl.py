"""A problem in PDDL, the language of planners: ours, or the planning competitions' pegsol."""

import re
from collections.abc import Iterable, Iterator, Sequence

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import printable, quoted
from unpuzzle.models.pegs.puzzle import Hole, Puzzle, hole_named, name_of
from unpuzzle.text.documents import SEPARATOR

START = re.compile(r"\s*\(\s*define\b", re.I)

_FACT = re.compile(r"\(\s*([\w-]+)((?:\s+[\w-]+)*)\s*\)")
_POSITION = re.compile(r"[a-z]*[-_]?([0-9]{1,3})[-_]([0-9]{1,3})")
#: Facts that only keep count of the moves, or of whether the game is over.
_BOOKKEEPING = {"move-ended", "total-cost", "playing"}

#: One STRIPS domain serves every problem that we write.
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


def is_in(lines: Iterable[str]) -> bool:
    return any(map(START.match, lines))


def uncommented(lines: Iterable[str]) -> Iterator[str]:
    """Only what follows shows whether a line that starts with ; is a comment or a table's row."""
    held: list[str] = []
    is_pddl = False
    for line in lines:
        if START.match(line) and not is_pddl:
            comments = [text for line in held if (text := line.strip("; \t"))]
            title = [f"title: {comments[0]}"] if len(comments) == 1 else []
            held, is_pddl = title + [""] * (len(held) - len(title)), True
        is_pddl = is_pddl and line != SEPARATOR
        if not is_pddl and (line.lstrip().startswith(";") or (held and not line.strip())):
            held.append(line)
            continue
        yield from held
        held = []
        yield line.partition(";")[0] if is_pddl else line
    yield from held


def read(lines: Sequence[str]) -> Puzzle:
    text = " ".join(line.partition(";")[0] for line in lines).lower()
    sections = {part.split()[0]: part for part in re.split(r"\(\s*:(?=\w)", text)[1:]}
    if not {"init", "goal"} <= sections.keys() or text.count("(") != text.count(")"):
        raise InputError("this is no whole PDDL problem; give the problem's file, not the domain's")
    if len(START.findall(text)) > 1:
        raise InputError("this is several PDDL problems; put a line --- between them")
    if other := re.search(r"\(\s*(not|or|preference|exists|forall)\b", text):
        raise InputError(
            f"{quoted(other[1])} is not read; call each hole either occupied or free, as the "
            "competitions' sequential problems do"
        )
    start, goal = _facts(sections["init"]), _facts(sections["goal"])
    holes = _holes(start, "occupied") | _holes(start, "free")
    for facts, where in (start, ":init"), (goal, ":goal"):
        if _holes(facts, "occupied") ^ _holes(facts, "free") != holes:
            raise InputError(f"{where} must call each hole either occupied or free; list them all")
    last = None if start["may-finish"] else _holes(goal, "occupied")
    staggered = "triangle" if all(col <= row for row, col in holes) else "hexagonal"
    for lattice, diagonals in ("square", False), (staggered, False), ("square", True):
        puzzle = Puzzle(holes, _holes(start, "occupied"), last, lattice, diagonals=diagonals)
        if {jump.holes for jump in puzzle.jumps} == start["in-line"]:
            return puzzle
    raise InputError("its IN-LINE facts are not the jumps of a board; draw the board instead")


def _facts(section: str) -> dict[str, set[tuple[Hole, ...]]]:
    facts: dict[str, set[tuple[Hole, ...]]] = {
        predicate: set() for predicate in ("occupied", "free", "in-line", "may-finish")
    }
    for predicate, names in _FACT.findall(section):
        if predicate in facts:
            facts[predicate].add(tuple(map(_hole, names.split())))
        elif predicate not in _BOOKKEEPING:
            raise InputError(f"{quoted(predicate)} is no fact of pegsol; use occupied and free")
    return facts


def _holes(facts: dict[str, set[tuple[Hole, ...]]], predicate: str) -> frozenset[Hole]:
    return frozenset(hole for holes in facts[predicate] for hole in holes)


def _hole(name: str) -> Hole:
    if position := _POSITION.fullmatch(name):
        return int(position[1]), int(position[2])
    if (hole := hole_named(name)) is None or hole[0] < 0:
        raise InputError(f"{quoted(name)} does not say where it is; name holes like pos-0-2")
    return hole
