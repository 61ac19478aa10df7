"""The reading of a JSON request that may have come from anyone."""

import json
import pickle
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from unpuzzle.base.errors import InputError
from unpuzzle.base.phrases import shortened
from unpuzzle.core.kind import Kind
from unpuzzle.text.values import whole_number
from unpuzzle.web import schemas
from unpuzzle.web.jobs import Json
from unpuzzle.web.routes import ROUTES

NOT_AN_OBJECT = "the request must be a JSON object, sent as application/json"

#: A job stops itself at its time limit. This is for reading, checking and writing.
_MARGIN_SECONDS = 10


class Ticket(NamedTuple):
    """A valid request. Its job stays pickled, so that the server need not hold all its parts."""

    work: bytes
    seconds: float
    media_type: str


def admit(name: str, given: Json) -> Ticket:
    route = ROUTES[name]
    body = _validated(given["content"], getattr(schemas, route.takes), given["kind"])
    seconds = (body["time_limit"] + _MARGIN_SECONDS) * len(body.get("engines", "1"))
    return Ticket(pickle.dumps(route.work(given, body)), seconds, route.media_type(body))


def _validated(content: bytes, shape: type[BaseModel], kind: Kind[Any, Any]) -> Json:
    try:
        body = json.loads(content, parse_int=whole_number)
        return shape.model_validate(body, context=kind).model_dump(exclude_none=True)
    except ValidationError as error:
        fault = error.errors(include_input=False)[0]
        place = shortened(".".join(map(str, fault["loc"])))
        cause = fault["msg"].removeprefix("Value error, ")
        raise InputError(f"{place}: {cause}" if place else NOT_AN_OBJECT) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"the request is not valid JSON: {error}") from None
