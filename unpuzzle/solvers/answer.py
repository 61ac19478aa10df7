"""Reads what a DIMACS solver printed, and holds it against the formula."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.modelling.cnf import Cnf

# CaDiCaL gives up in a comment.
_VERDICT = re.compile(
    r"(?:s\s+)?(?:(SAT|UNSAT)(?:ISFIABLE)?|UNKNOWN|INDET(?:ERMINATE)?)|c UNKNOWN", re.I
)
_LITERAL = re.compile(r"-?[0-9]{1,12}")
_BARE_LITERALS = re.compile(r"[-0-9\s]+")


class Misfit(InputError):
    """The answer is well formed, and wrong for the formula."""


class Answer(NamedTuple):
    #: None if the solver gave up.
    satisfiable: bool | None
    true: set[int]


def read_answer(lines: Iterable[str], cnf: Cnf) -> Answer:
    """Competition output (`s` and `v` lines) or a result file, checked to fit `cnf`."""
    verdicts: set[bool | None] = set()
    literals: list[int] = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if verdict := _VERDICT.fullmatch(line):
            verdicts.add(verdict[1].upper() == "SAT" if verdict[1] else None)
        elif line[:2] in ("v ", "v\t") or _BARE_LITERALS.fullmatch(line):
            literals += (_literal(word, number) for word in line.removeprefix("v").split())
    if not verdicts and literals[-1:] == [0] and literals.count(0) == 1:
        verdicts.add(True)  # Glucose's result file holds nothing but the model.
    if not verdicts:
        raise InputError("this is no SAT solver's answer: no line says SATISFIABLE or not")
    if len(verdicts) > 1:
        raise InputError("it holds several answers that differ; keep one")
    satisfiable = verdicts.pop()
    return Answer(satisfiable, _model(literals, cnf) if satisfiable else set())


def _literal(word: str, line: int) -> int:
    if not _LITERAL.fullmatch(word):
        raise InputError(f"{quoted(word)} is not a literal", line)
    return int(word)


def _model(literals: list[int], cnf: Cnf) -> set[int]:
    if not literals:
        raise InputError(
            "it says satisfiable but gives no values; with MiniSat or Glucose, use the file "
            "that `minisat MODEL.cnf ANSWER` writes"
        )
    if literals[-1] != 0:
        raise InputError("the values are cut short: they do not end in 0")
    if (highest := max(map(abs, literals))) > cnf.variables:
        raise Misfit(f"it does not fit: it sets variable {highest}, of only {cnf.variables}")
    true = {literal for literal in literals if literal > 0}
    if both := true.intersection(-literal for literal in literals):
        raise InputError(f"it makes variable {min(both)} both true and false")
    # MiniSat leaves out trailing variables that no clause needs, so those count as false.
    for number, clause in enumerate(cnf.clauses, 1):
        if not any((abs(literal) in true) == (literal > 0) for literal in clause):
            raise Misfit(f"it does not fit: it leaves clause {number} of the formula false")
    return true
