"""Lets a time limit end a long loop in code that knows nothing of runs, such as an encoder."""

from collections.abc import Callable, Iterable, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

#: Raises once the time is up.
alarm: ContextVar[Callable[[], None] | None] = ContextVar("alarm", default=None)
#: Called whenever a run looks at its clock. Where no signal can stop the work, these can.
watchers: list[Callable[[], None]] = []


def timed(items: Iterable[T], every: int = 1024) -> Iterable[T]:
    """The same items, with a look at the clock between them."""

    def watched(check: Callable[[], None]) -> Iterator[T]:
        for number, item in enumerate(items, 1):
            if not number % every:
                check()
            yield item

    return watched(check) if (check := alarm.get()) else items
