"""Boards and moves as text."""

from collections.abc import Mapping
from typing import Any

from unpuzzle.base.phrases import plural
from unpuzzle.core.result import Result
from unpuzzle.drawing.style import Style
from unpuzzle.models.pegs.formats import drawing
from unpuzzle.models.pegs.formats.solution import NO_MOVES
from unpuzzle.models.pegs.puzzle import Hole, Plan, Position, Puzzle, column_name, name_of
from unpuzzle.models.pegs.theory.symmetry import symmetries


def board(puzzle: Puzzle, plan: Plan | None, style: Style) -> str:
    """The start, or the position after a plan with the peg that landed last picked out."""
    *_, position = (plan or Plan(())).positions(puzzle.start)
    return _pegs(puzzle, position, style, plan.jumps[-1].target if plan and plan.jumps else None)


def _pegs(puzzle: Puzzle, position: Position, style: Style, landed: Hole | None = None) -> str:
    peg, empty = "x." if style.ascii else "●·"
    symbols = {hole: peg if hole in position else empty for hole in puzzle.holes}
    return labelled(puzzle, symbols, style, landed)


def labelled(
    puzzle: Puzzle, symbols: Mapping[Hole, str], style: Style, lit: Hole | None = None
) -> str:
    height, width = (max(hole[axis] for hole in puzzle.holes) + 1 for axis in (0, 1))
    staggered = puzzle.is_staggered
    pitch = max(map(len, [column_name(width - 1), *symbols.values()])) + 1
    pitch += pitch % 2 * staggered
    margin = len(str(height))

    def cell(hole: Hole) -> str:
        text = symbols.get(hole, "").rjust(pitch)
        return style.paint(text, "answer") if hole == lit else text

    rows = [
        style.paint(str(row + 1).rjust(margin), "faint")
        + " " * ((height - 1 - row) * pitch // 2 * staggered)
        + "".join(cell((row, col)) for col in range(width))
        for row in range(height)
    ]
    names = "".join(column_name(col).rjust(pitch) for col in range(width))
    letters = [style.paint(" " * margin + names, "faint")]
    # With staggered rows the letters line up with the last row alone.
    return "\n".join(line.rstrip() for line in (rows + letters if staggered else letters + rows))


def problem(puzzle: Puzzle, plan: Plan | None, facts: Mapping[str, Any], style: Style) -> str:
    """The start, beside the goal and any pagoda function among the facts."""
    shown = [f"Start\n{_pegs(puzzle, puzzle.start, style)}"]
    if puzzle.goal is not None:
        shown.append(f"Goal\n{_pegs(puzzle, puzzle.goal, style)}")
    elif plan:
        shown.append(f"Finish\n{board(puzzle, plan, style)}")
    if pagoda := facts.get("pagoda"):
        weights = {(row, col): str(weight) for row, col, weight in pagoda}
        shown.append(f"Weights\n{labelled(puzzle, weights, style)}")
    return "\n\n".join([*_headings(puzzle), style.beside(shown)])


def _headings(puzzle: Puzzle) -> list[str]:
    return drawing.headings(puzzle) if puzzle.lattice != "triangle" else []  # Its shape shows it.


def result(result: Result[Puzzle, Plan], style: Style, boards: bool = False) -> str:
    puzzle = result.puzzle
    if "table" in result.facts:
        return "\n\n".join([*_headings(puzzle), _table(result, style)])
    sections = [problem(puzzle, result.solution, result.facts, style)]
    if result.solution:
        sections.append(_moves(result.solutions, style))
    if result.solution and result.solution.jumps and boards:
        sections.append(f"Positions\n{_positions(puzzle, result.solution, style)}")
    return "\n\n".join(sections)


def _table(result: Result[Puzzle, Plan], style: Style) -> str:
    peg, empty = "x." if style.ascii else "●·"
    boards = []
    for vacated, lasts in endings(result).items():
        symbols = dict.fromkeys(result.puzzle.holes, empty) | {
            h: m or peg for h, m in lasts.items()
        }
        boards.append(
            f"Vacate {name_of(vacated)}\n{labelled(result.puzzle, symbols, style, vacated)}"
        )
    legend = f"{peg} is where the last peg can stand."
    if "table_moves" in result.facts:
        legend = "A number is the fewest moves to a last peg there; with a ? it is not proved."
    undecided = " A lone ? is undecided." * any(e[2] == "unknown" for e in result.facts["table"])
    rest = "Other vacancies are these, turned or mirrored."
    return f"{style.beside(boards)}\n\n{legend}{undecided}\n{rest}"


def endings(result: Result[Puzzle, Plan]) -> dict[Hole, dict[Hole, str]]:
    """For one vacancy of each symmetry class, a mark for each last hole that is not ruled out."""
    turns = symmetries(result.puzzle)
    classes = sorted({min(moved[hole] for moved in turns) for hole in result.puzzle.holes})
    found: dict[Hole, dict[Hole, str]] = {hole: {} for hole in classes}
    marks = [
        (a, b, "?" * (s == "unknown")) for a, b, s in result.facts["table"] if s != "unsolvable"
    ]
    marks += [
        (a, b, f"{n}{'?' * (not least)}") for a, b, n, least in result.facts.get("table_moves", ())
    ]
    for vacated, last, mark in marks:
        found.get(tuple(vacated), {})[tuple(last)] = mark
    return found


def _moves(plans: tuple[Plan, ...], style: Style) -> str:
    first = plans[0]
    if not first.jumps:
        return f"{NO_MOVES}."
    size = f"{plural(len(first.jumps), 'jump')} in {plural(len(first.moves), 'move')}"
    lists = [
        "\n".join(f"{number:3}. {move}" for number, move in enumerate(str(plan).split(), 1))
        for plan in plans
    ]
    others = [f"Variant {number}\n{moves}" for number, moves in enumerate(lists[1:], 2)]
    return f"{size}\n{lists[0]}" + (f"\n\n{style.beside(others)}" if others else "")


def _positions(puzzle: Puzzle, plan: Plan, style: Style) -> str:
    after = list(plan.positions(puzzle.start))[1:]
    return style.beside(
        [
            f"{Plan((jump,))}\n{_pegs(puzzle, position, style, jump.target)}"
            for jump, position in zip(plan.jumps, after, strict=True)
        ]
    )


def result_json(result: Result[Puzzle, Plan], boards: bool = False) -> dict[str, Any]:
    plan = result.solutions[0]
    first, *others = ([list(map(list, jump)) for jump in p.jumps] for p in result.solutions)
    data: dict[str, Any] = {"jumps": first, "moves": len(plan.moves)}
    if others:
        data["alternatives"] = others
    if boards:
        data["boards"] = [
            drawing.write(result.puzzle, p) for p in plan.positions(result.puzzle.start)
        ]
    return data
