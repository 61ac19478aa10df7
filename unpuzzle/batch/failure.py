"""What takes the place of a result when there is none."""

from typing import Any, NamedTuple

from unpuzzle.api.reading import Unreadable
from unpuzzle.api.solving import Request
from unpuzzle.core.outcome import Status


class Failure(NamedTuple):
    """A puzzle that could not be read."""

    kind: str
    name: str
    engine: str
    reason: str
    status: Status = Status.INVALID

    @classmethod
    def of(cls, item: Unreadable, request: Request) -> "Failure":
        return cls(request.kind.name, item.name, request.label, str(item.error))

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {"status": self.status.value, "seconds": 0.0, "stats": {}}
