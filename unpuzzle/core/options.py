"""A kind's own settings, each declared once for Python, the command line and the web."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from unpuzzle.base.arguments import check_type
from unpuzzle.base.errors import unknown_choice

#: Which of a kind's functions an option is passed to: `read`, `solve`, `draw_result` and
#: `solution_json`, the CNF's `encode`, `hints` or `generate`.
Stage = Literal["read", "solve", "show", "export", "hint", "generate"]


@dataclass(frozen=True)
class Option:
    """A keyword argument in Python, and the flag of the same name on the command line."""

    name: str
    stage: Stage
    help: str
    type: type = bool
    metavar: str | None = None
    choices: Sequence[str] = ()
    #: Whether it may name a file. A list then stands for the file's lines.
    reads_file: bool = False
    #: The flag, where Python could not take it as a name.
    flag: str | None = None
    #: An annotation for what Python may pass, where that is more than `type`.
    accepts: Any = None

    def check(self, value: object) -> None:
        if value is not None:
            file = (
                str | PathLike[str] | Iterable[Any]
                if self.reads_file or self.type is Path
                else None
            )
            check_type(self.name, value, self.accepts or file or self.type)
        if self.choices and value not in self.choices:
            raise unknown_choice(self.name, str(value), self.choices)
