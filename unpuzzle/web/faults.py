"""Whose fault an error is, as an HTTP status."""

from unpuzzle.base.errors import (
    GaveUp,
    Impossible,
    InputError,
    NotFound,
    StoreError,
    UsageError,
    without_advice,
)
from unpuzzle.core.outcome import Status
from unpuzzle.web.jobs import Json


def described(error: BaseException) -> tuple[int, Json]:
    """The code and the body of the refusal."""
    code, status, reason = 500, Status.UNKNOWN, without_advice(error)
    match error:
        case NotFound():
            code, status = 404, Status.INVALID
        case InputError() | UsageError():
            code, status = 400, Status.INVALID
        case StoreError():
            code, status = 409, Status.INVALID
        case Impossible():
            code, status = 422, Status.UNSOLVABLE
        case GaveUp():
            code = 422
        case MemoryError():
            code, reason = 422, "there is not enough memory for this"
    return code, {"status": status, "reason": reason}
