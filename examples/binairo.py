from itertools import combinations

from unpuzzle import kit


@kit.genre(
    "Binairo: fill the grid with 0 and 1, and never put three alike in a line.",
    clues=kit.Numbers(most=1),
    answer=kit.Digits(lowest=0, highest=1, givens="numbers"),
    example="...0/..1./.11./....",
)
def binairo(board: kit.Board, model: kit.Model, digit: kit.Integers[kit.Cell]) -> None:
    """Write 0 or 1 in every cell. Each row and each column has as many of one as of the other, and
    never three alike next to each other. No two rows are the same, and no two columns.
    """
    if board.width % 2 or board.height % 2:
        raise kit.InputError(f"the grid is {board.dimensions}, and both sides must be even")
    with model.rule("a line has as many ones as zeros"):
        for line in board.lines:
            model.add(sum(digit[line]) == len(line) // 2, about=line)
    with model.rule("no three neighbours in a line are alike"):
        for line in board.lines:
            for start in range(len(line) - 2):
                a, b, c = digit[line[start : start + 3]]
                model.add((a != b) | (b != c), about=line)
    with model.rule("no two rows are the same, and no two columns"):
        for lines in board.rows, board.columns:
            for pair in combinations(lines, 2):
                differ = (digit[a] != digit[b] for a, b in zip(*pair, strict=True))
                model.add(kit.any_of(differ))
