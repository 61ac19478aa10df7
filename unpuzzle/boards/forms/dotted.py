"""A grid drawn by its corners, as in print, at whatever spacing."""

import re
from collections.abc import Sequence

from unpuzzle.boards.text.layout import NARROWEST

_CORNERS = ".+·•o*"


def respaced(lines: Sequence[str]) -> list[str] | None:
    """The same drawing at the spacing that `solve` uses, or None if the lines are no such one."""
    lines = "\n".join(lines).strip("\n").expandtabs().split("\n")
    dots = [match.start() for match in re.finditer(f"[{_CORNERS}]", lines[0])]
    if len(lines) < 3 or len(lines) % 2 == 0 or len(dots) < 2 or (pitch := dots[1] - dots[0]) < 2:
        return None
    if dots != list(range(dots[0], dots[-1] + 1, pitch)):
        return None
    rows = []
    for number, line in enumerate(lines):
        line = line.ljust(dots[-1] + 1)
        posts = [line[at] for at in dots]
        fields = [line[at + 1 : at + pitch].strip() for at in dots[:-1]]
        if line[: dots[0]].strip() or line[dots[-1] + 1 :].strip():
            return None
        if number % 2 and set(posts) <= set(" |│┃x×") and max(map(len, fields)) <= NARROWEST:
            fields = [field.center(NARROWEST) for field in fields]
        elif number % 2 == 0 and set(posts) <= set(_CORNERS) and not "".join(fields).strip("-─━x×"):
            posts = ["+"] * len(posts)
            fields = [("-" if field.strip("x×") else " ") * NARROWEST for field in fields]
        else:
            return None
        rows.append("".join(map("".join, zip(posts, [*fields, ""], strict=True))).rstrip())
    return rows
