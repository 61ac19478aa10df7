"""DIMACS files that stand alone: comments carry the puzzle and the names of the variables."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import quoted
from unpuzzle.core.parts.exchange import Encoding
from unpuzzle.modelling.cnf import Cnf, Name, written
from unpuzzle.text.values import parse_json

FORMAT_VERSION = 1

_HEADER = re.compile(r"c (unpuzzle-cnf|kind|puzzle|caveat) (.*)")
_VARIABLE = re.compile(r"c var ([0-9]{1,12}) (\w+)\(((?:-?[0-9]{1,12},?)*+)\)")
_PROBLEM = re.compile(r"p\s+cnf\s+([0-9]{1,12})\s+([0-9]{1,12})")
_SHOWN_PER_LINE = 100


class ModelFile(NamedTuple):
    kind: str
    puzzle: dict[str, Any]
    encoding: Encoding


def write(model: ModelFile) -> Iterator[str]:
    """The file's lines. JSON keeps users' text on its line, and in ASCII."""
    cnf = model.encoding.cnf
    yield f"c unpuzzle-cnf {FORMAT_VERSION}\n"
    yield f"c kind {model.kind}\n"
    yield f"c puzzle {json.dumps(model.puzzle)}\n"
    if model.encoding.caveat:
        yield f"c caveat {model.encoding.caveat}\n"
    for line in model.encoding.legend:
        yield f"c note {line}\n"
    for name, variable in cnf.names.items():
        yield f"c var {variable} {written(name)}\n"
    shown = map(str, cnf.names.values())
    while batch := list(islice(shown, _SHOWN_PER_LINE)):
        yield f"c p show {' '.join(batch)} 0\n"
    yield from cnf.dimacs()


def read(lines: Iterable[str]) -> ModelFile:
    """An exported file. The names come from the file, so it outlives changes to an encoding."""
    cnf = Cnf()
    header: dict[str, str] = {}
    promised = None
    clause: list[int] = []
    number_of = lru_cache(2**16)(int)  # Clauses that share their numbers take half the memory.
    for number, line in enumerate(map(str.strip, lines), 1):
        if entry := _HEADER.fullmatch(line):
            header[entry[1]] = entry[2].strip()
            _check_version(header)
        elif variable := _VARIABLE.fullmatch(line):
            name: Name = (variable[2], *map(int, re.findall(r"-?[0-9]+", variable[3])))
            cnf.names[name] = int(variable[1])
        elif problem := _PROBLEM.fullmatch(line):
            cnf.variables, promised = int(problem[1]), int(problem[2])
        elif header and not line.startswith("c"):
            for literal in _literals(line, number, number_of):
                if literal:
                    clause.append(literal)
                else:
                    cnf.add(*clause)
                    clause.clear()
    if not {"unpuzzle-cnf", "kind", "puzzle"} <= header.keys():
        raise InputError("this is not a CNF written by `solve export`: its header is missing")
    if promised is None or clause or len(cnf.clauses) != promised:
        raise InputError("it is cut short or edited: its clauses do not match its `p cnf` line")
    puzzle = parse_json(header["puzzle"])
    if not isinstance(puzzle, dict):
        raise InputError("the puzzle in its header is not a JSON object")
    return ModelFile(header["kind"], puzzle, Encoding(cnf, caveat=header.get("caveat", "")))


def _check_version(header: dict[str, str]) -> None:
    version = header.get("unpuzzle-cnf", str(FORMAT_VERSION))
    if version != str(FORMAT_VERSION):
        raise InputError(
            f"it has format {quoted(version)}, and this release reads format {FORMAT_VERSION}; "
            "upgrade Unpuzzle"
        )


def _literals(line: str, number: int, number_of: Callable[[str], int]) -> list[int]:
    try:
        return list(map(number_of, line.split()))
    except ValueError:
        raise InputError(f"{quoted(line)} is not a clause", number) from None
