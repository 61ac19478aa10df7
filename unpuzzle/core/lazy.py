"""Functions that are named now and imported when they are first called."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Lazy:
    """A function named as "module:function", so that its libraries load only when it is used."""

    target: str

    @cached_property
    def function(self) -> Callable[..., Any]:
        function: Callable[..., Any] = pkgutil.resolve_name(self.target)
        return function

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return self.function(*arguments, **options)


def loaded(function: F) -> F:
    """The function with its imports done, so that they are no part of its time."""
    return cast(F, function.function) if isinstance(function, Lazy) else function
