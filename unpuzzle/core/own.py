"""The kinds that the running program has defined, so that they are found with no package."""

from typing import Any

from unpuzzle.core.kind import Kind

OWN_KINDS: dict[str, Kind[Any, Any]] = {}
