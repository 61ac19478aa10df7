"""A plan in the database: its jumps, each as [[row, column], [row, column]]."""

from collections.abc import Mapping
from typing import Any

from unpuzzle.models.pegs.puzzle import Jump, Plan, Puzzle


def dump(puzzle: Puzzle, plan: Plan) -> dict[str, Any]:
    return {"steps": plan.jumps}


def restore(puzzle: Puzzle, saved: Mapping[str, Any]) -> tuple[Puzzle, Plan]:
    return puzzle, Plan.of(Jump((r, c), (s, d)) for (r, c), (s, d) in saved["steps"])
