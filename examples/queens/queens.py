"""N-Queens for Unpuzzle: place N queens on an N×N board so that none attacks another."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import ClassVar

from unpuzzle import kit

#: For each row, the column of its queen.
Queens = tuple[int, ...]


@dataclass(frozen=True)
class Puzzle:
    kind: ClassVar[str] = "queens"

    size: int
    name: str = field(default="puzzle", compare=False)


def read(document: kit.Document, name: str) -> Puzzle:
    text = str(document.data.get("size") if document.data else " ".join(document.lines)).strip()
    if text not in map(str, range(1, 101)):
        raise kit.InputError("the size must be a whole number from 1 to 100")
    return Puzzle(int(text), name)


def broken_rule(puzzle: Puzzle, queens: Queens) -> str | None:
    if sorted(queens) != list(range(puzzle.size)):
        return "each row and each column needs one queen"
    for (row, col), (other_row, other_col) in combinations(enumerate(queens), 2):
        if other_row - row == abs(other_col - col):
            return f"the queens in rows {row + 1} and {other_row + 1} share a diagonal"
    return None


def draw(puzzle: Puzzle, queens: Queens | None, style: kit.Style) -> str:
    if queens is None:
        return str(puzzle.size)
    return "\n".join(" ".join(".Q"[c == col] for c in range(puzzle.size)) for col in queens)


def encode(puzzle: Puzzle) -> kit.Encoding:
    cnf, lines, diagonals = kit.Cnf(), defaultdict(list), defaultdict(list)
    for row, col in product(range(puzzle.size), repeat=2):
        queen = cnf.new(("queen", row, col))
        lines["row", row].append(queen)
        lines["column", col].append(queen)
        diagonals["rising", row + col].append(queen)
        diagonals["falling", row - col].append(queen)
    for line in lines.values():
        kit.exactly(cnf, 1, line)
    for diagonal in diagonals.values():
        kit.at_most_one(cnf, diagonal)
    return kit.Encoding(cnf, legend=["queen(r,c): a queen stands in row r and column c."])


def decode(puzzle: Puzzle, true: Set[kit.Name]) -> Queens:
    return tuple(int(name[-1]) for name in sorted(true))


def by_sat(puzzle: Puzzle, run: kit.Run) -> Queens | None:
    with run.building():
        cnf = encode(puzzle).cnf
    with kit.SatSolver(cnf, run) as solver:
        true = solver.solve()
    return None if true is None else decode(puzzle, cnf.true_names(true))


def by_search(puzzle: Puzzle, run: kit.Run, placed: Queens = ()) -> Queens | None:
    run.check_time()
    run.count(steps=1)
    if (row := len(placed)) == puzzle.size:
        return placed
    for col in range(puzzle.size):
        is_safe = all(abs(col - c) not in (0, row - r) for r, c in enumerate(placed))
        if is_safe and (found := by_search(puzzle, run, (*placed, col))):
            return found
    return None


KIND = kit.Kind[Puzzle, Queens](
    name=Puzzle.kind,
    summary="N-Queens: place queens so that none attacks another.",
    example="8",
    size=lambda puzzle: puzzle.size,
    read=read,
    to_json=lambda puzzle: {"id": puzzle.name, "size": puzzle.size},
    engines={
        "sat": kit.Engine("a variable for each square", by_sat, uses_sat=True),
        "dfs": kit.Engine("backtracking, row by row", by_search, language="Python"),
    },
    check=broken_rule,
    draw=draw,
    solution_json=lambda result: {"queens": result.solution},
    cnf=kit.CnfCodec(encode, decode),
)
