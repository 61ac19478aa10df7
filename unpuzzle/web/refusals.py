"""Every error as one shape of JSON, with the HTTP status that says whose fault it is."""

import json
from collections.abc import Mapping

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from unpuzzle.base.errors import UnpuzzleError
from unpuzzle.batch.worker import WorkerLost
from unpuzzle.core.outcome import Status
from unpuzzle.web import faults

HANDLED = HTTPException, UnpuzzleError, WorkerLost, MemoryError


def refusal(
    code: int,
    reason: object,
    status: Status = Status.INVALID,
    headers: Mapping[str, str] | None = None,
) -> Response:
    body = json.dumps({"status": status, "reason": str(reason)})
    return Response(body, code, headers, "application/json")


async def answer_to(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException(status_code=code):
            status = Status.UNKNOWN if code in (429, 503) else Status.INVALID
            return refusal(code, error.detail, status, error.headers)
        case WorkerLost(fate="timeout" | "memory"):
            return refusal(422, error, Status.UNKNOWN)
    code, body = faults.described(error)
    return refusal(code, **body)
