"""N-Queens for Unpuzzle: place N queens on an N×N board so that none attacks another."""

from unpuzzle import kit


def size(text: str) -> int:
    if not 1 <= int(text) <= 100:
        raise kit.InputError("the size must be a whole number from 1 to 100")
    return int(text)


def draw(n: int, column: dict[int, int]) -> str:
    return "\n".join(" ".join(".Q"[c == column[row]] for c in range(n)) for row in range(n))


@kit.puzzle(
    "N-Queens: place queens so that none attacks another.", example="8", read=size, draw=draw
)
def queens(n: int, model: kit.Model) -> None:
    column = model.integers("column", range(n), 0, n - 1)
    with model.rule("no two queens share a column or a diagonal"):
        for slope in -1, 0, 1:
            model.all_different(column[row] + slope * row for row in range(n))
