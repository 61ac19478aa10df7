"""What the narrower forms cannot say. Writing refuses rather than change the puzzle."""

from unpuzzle.base.errors import InputError
from unpuzzle.models.traintracks.puzzle import End, Puzzle


def check_only_pieces_and_counts(puzzle: Puzzle, form: str) -> None:
    if None in puzzle.cols + puzzle.rows:
        raise InputError(f"{form} needs every count")
    if puzzle.track or puzzle.empty:
        raise InputError(f"{form} cannot mark a cell as empty, or as track of unknown shape")
    if any(end.cell not in puzzle.given for end in puzzle.ends):
        raise InputError(f"{form} needs the piece at each end to be given")


def check_newspaper_layout(puzzle: Puzzle, form: str) -> tuple[End, End]:
    """The end on the left and the end at the bottom."""
    check_only_pieces_and_counts(puzzle, form)
    ends = {end.side: end for end in puzzle.ends}
    if ends.keys() != {"W", "S"}:
        raise InputError(f"{form} needs one end on the left and one at the bottom")
    return ends["W"], ends["S"]
