from unpuzzle import kit


class Counts(kit.CellClues):
    """`board.counts` is `{cell: (number, whether there may be more)}`."""

    key = "counts"
    advice = "a number, as in 2 or 2+"

    def parse(self, text: str) -> tuple[int, bool]:
        if not (digits := text.removesuffix("+")).isdigit():
            raise ValueError
        return int(digits), text.endswith("+")

    def token(self, clue: tuple[int, bool]) -> str:
        return str(clue[0]) + "+" * clue[1]

    def options(self, board: kit.Board) -> list[tuple[int, bool]]:
        return [(number, False) for number in range(9)]  # What `generate` may use.


@kit.genre(
    "Mines: find the mines, of which a number counts those around it.",
    clues=Counts(),
    answer=kit.Marks("mine"),
    example="1 . ./. 3+ ./0 . 1",
)
def mines(board: kit.Board, model: kit.Model, mine: kit.Booleans[kit.Cell]) -> None:
    with model.rule("a number is no mine, and counts the mines around it"):
        for cell, (number, or_more) in board.counts.items():
            near = sum(mine[board.around(cell)])
            model.add([~mine[cell], near >= number if or_more else near == number], clue=cell)
