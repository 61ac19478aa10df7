"""The forms in which a Boggle board is written, and where one ends and the next begins."""

import re

from unpuzzle.models.boggle.formats import batches, rows
from unpuzzle.text.documents import Syntax

FORMS = "grid", "json", "line", "run"
SYNTAX = Syntax(
    re.compile(f"(?:[^/0-9:]|(?<=[^\\W\\d])[23][lwLW])+/|{batches.SPACED_ROWS.pattern}"),
    rows.is_title,
    comments=False,
    may_be_title=batches.SPACED_ROWS,
    divide=batches.divided,
    join=batches.joined,
    longest_line=rows.MAX_CHARACTERS,
)
