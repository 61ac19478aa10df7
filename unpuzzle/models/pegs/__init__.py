"""Peg solitaire: jump pegs over each other until the goal is left."""

from collections.abc import Iterator
from typing import Any

from unpuzzle.core.engine import Engine
from unpuzzle.core.kind import Kind
from unpuzzle.core.lazy import Lazy
from unpuzzle.core.options import Option
from unpuzzle.core.parts.advisor import Advisor
from unpuzzle.core.parts.archive import Archive
from unpuzzle.core.parts.exchange import CnfCodec, Exporter
from unpuzzle.core.parts.formats import Formats
from unpuzzle.core.parts.page import Page
from unpuzzle.core.parts.pictures import Pictures
from unpuzzle.core.parts.setter import Setter
from unpuzzle.models.pegs import formats
from unpuzzle.models.pegs.check import broken_rule
from unpuzzle.models.pegs.engines import beam, dfs, portfolio, solve
from unpuzzle.models.pegs.formats import archive, pddl, solution, tatham
from unpuzzle.models.pegs.formats.boards import NAMED
from unpuzzle.models.pegs.puzzle import Hole, Plan, Puzzle
from unpuzzle.models.pegs.views import draw, picture

_DIAGONALS = "Allow diagonal jumps on a square lattice."


def _layout(puzzle: Puzzle) -> dict[str, Any]:
    goal = None if puzzle.goal is None else sorted(puzzle.goal)
    places = {"holes": sorted(puzzle.holes), "start": sorted(puzzle.start), "goal": goal}
    return places | {"jumps": [jump.holes for jump in puzzle.jumps]}


def _steps(puzzle: Puzzle, plan: Plan) -> Iterator[Plan]:
    return (Plan(plan.jumps[:made]) for made in range(len(plan.jumps) + 1))


KIND = Kind[Puzzle, Plan](
    name=Puzzle.kind,
    summary="Peg solitaire: jump pegs until the goal is left.",
    example="english",
    help=f"The named boards are {', '.join(NAMED)}.",
    options=[
        Option(
            "vacate",
            "read",
            "Start with a peg in every hole but this one.",
            str,
            "R,C|d4",
            accepts=str | Hole,
        ),
        Option(
            "finish",
            "read",
            "End with one peg in this hole.",
            str,
            "R,C|d4|any",
            accepts=str | Hole,
        ),
        Option("peg", "read", "The symbol that stands for a peg.", str, "SYMBOL"),
        Option("diagonals", "read", _DIAGONALS),
        Option("table", "solve", "For each single vacancy, show where the last peg can stand."),
        Option("symmetries", "solve", "Also list the solution's rotations and reflections."),
        Option("fewest_moves", "solve", "Minimise the runs of jumps by one peg."),
        Option("count_solutions", "solve", "Count the solutions and the positions."),
        Option("boards", "show", "Print every position."),
        Option(
            "board",
            "generate",
            "A named board; english unless --size asks for a random one.",
            str,
            "NAME",
            [*NAMED],
        ),
        Option("diagonals", "generate", _DIAGONALS),
        Option("horizon", "export", "Allow only this many parallel steps.", int, "N"),
    ],
    size=lambda puzzle: len(puzzle.holes),
    syntax=formats.SYNTAX,
    read=formats.read,
    to_json=formats.to_json,
    engines={
        "sat": Engine(
            "SAT planning: relax, then schedule",
            Lazy(f"{__name__}.engines.sat:plan"),
            uses_sat=True,
        ),
        "sat-sequential": Engine(
            "the textbook encoding, one jump a step",
            Lazy(f"{__name__}.engines.sequential:plan"),
            uses_sat=True,
        ),
        "dfs": Engine("depth-first search in Python, the baseline", dfs.plan, language="Python"),
        "beam": Engine(
            "beam search in Python, which may miss a plan", beam.plan, language="Python"
        ),
        "meet": Engine(
            "positions listed from both ends, which proves a game lost",
            Lazy(f"{__name__}.engines.meet:plan"),
            language="numpy",
            is_specialist=True,
        ),
    },
    portfolio=portfolio.plan,
    solve=solve.solve,
    check=broken_rule,
    read_solution=solution.read,
    draw=draw.board,
    draw_result=draw.result,
    solution_json=draw.result_json,
    formats=Formats(names=formats.FORMS, writers={"grid": formats.to_text, "tatham": tatham.write}),
    pictures=Pictures(picture.scene, sheet=picture.sheet, in_print=picture.in_print),
    archive=Archive(archive.dump, archive.restore, _steps),
    advisor=Advisor(
        hints=Lazy(f"{__name__}.advice.hints:hints"), grade=Lazy(f"{__name__}.advice.hints:grade")
    ),
    setter=Setter(Lazy(f"{__name__}.advice.generate:generate")),
    page=Page(layout=_layout, libraries=["numpy"]),
    cnf=CnfCodec(Lazy(f"{__name__}.model:encode"), Lazy(f"{__name__}.model:decode")),
    exporters={
        "pddl": Exporter(pddl.problem, companion=("domain.pddl", "pddl-domain")),
        "pddl-domain": Exporter(pddl.domain),
    },
)
