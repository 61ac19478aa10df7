"""Results and comparisons as pandas frames."""

from collections.abc import Iterable
from typing import Any

from unpuzzle.base.arguments import check_type, typed
from unpuzzle.core.result import Result
from unpuzzle.lab.comparison import Comparison
from unpuzzle.lab.trial import Trial

Row = Result[Any, Any] | Trial


@typed
def to_frame(found: Comparison | Row | Iterable[Row]) -> Any:
    """A `DataFrame` with a row for each result, or for each puzzle and engine of a comparison."""
    import pandas

    rows = found.trials if isinstance(found, Comparison) else found
    return pandas.DataFrame(map(_record, rows if isinstance(rows, Iterable) else [rows]))


def _record(row: Row) -> dict[str, Any]:
    check_type("found", row, Row)
    result = row.result if isinstance(row, Trial) else row
    about = {
        "kind": result.kind.name,
        "name": result.name,
        "dimensions": result.kind.dimensions(result.puzzle),
        "size": result.kind.size(result.puzzle),
        "engine": result.engine,
        "status": result.status.value,
    }
    if isinstance(row, Trial):
        return about | {"seconds": row.seconds} | row.figures()
    plain = {k: v for k, v in result.to_json().items() if not isinstance(v, list | dict)}
    return about | plain | dict(result.stats)
